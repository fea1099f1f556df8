import { sum } from "../values.js";

export const dealt = (hand) =>
  hand.order.includes(hand.notes.saboteur) ? hand : hand.filled({ notes: { saboteur: null } });

export function score(points, hand, seat) {
  if (seat !== hand.notes.saboteur) return points;
  const terms = hand.rules.saboteur;
  const others = hand.order.filter((other) => other !== seat);
  return Math.max(terms.points - sum(others.map((one) => hand.extra(one, terms.less) ?? 0)), 0);
}

export const toCount = (seats, hand) => seats.filter((seat) => seat !== hand.notes.saboteur);
