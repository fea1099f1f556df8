import { sum } from "../values.js";

export function dealt(hand) {
  const plays = ([key]) => hand.order.includes(Number.parseInt(key, 10));
  return hand.with({ extras: Object.fromEntries(Object.entries(hand.extras).filter(plays)) });
}

export function score(points, hand, seat) {
  const count = (name) => sum(hand.side(seat).map((member) => hand.extra(member, name) ?? 0));
  const counting = hand.rules.extras.filter(({ when }) => when !== "made" || hand.made(seat));
  return points + sum(counting.map((extra) => extra.points * count(extra.name)));
}

export const toCount = (seats, hand) =>
  seats.filter((seat) => hand.rules.extras.some(({ name }) => hand.extra(seat, name) == null));
