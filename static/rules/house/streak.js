import { bySeat } from "../values.js";

export const carry = (hand, earlier) =>
  hand.with({
    streaks: bySeat(hand.complete ? hand.order : [], (seat) => earns(hand, seat, earlier)),
  });

function earns(hand, seat, earlier) {
  const { length, made: ifMade, missed: ifMissed, from = 1 } = hand.rules.streak;
  const made = hand.made(seat);
  const since = earlier.slice(earlier.findLastIndex(({ cards }) => cards < from) + 1);
  const played = since.filter((one) => one.complete && one.order.includes(seat)).reverse();
  // A run starts again once it has been paid.
  const run = played
    .slice(0, length - 1)
    .filter((one) => !one.streaks[seat] && one.made(seat) === made);
  if (run.length < length - 1 || hand.cards < from) return 0;
  return made ? ifMade : ifMissed;
}

export const score = (points, hand, seat) => points + (hand.streaks?.[seat] ?? 0);
