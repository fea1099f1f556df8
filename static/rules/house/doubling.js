import { bySeat } from "../values.js";

export function dealt(hand) {
  const seats = hand.order.filter((seat) => hand.doubled[seat]);
  return hand.with({ doubled: bySeat(seats, () => true) });
}

export const score = (points, hand, seat) =>
  hand.side(seat).some((member) => hand.doubled[member])
    ? points * hand.rules.doubling.times
    : points;

export const mark = ({ doubled, rules }, seat) => (doubled[seat] ? `×${rules.doubling.times}` : "");
