// Checks that several kinds of entry share.

import { refuseIf } from "../errors.js";
import { MISSED } from "../hand.js";
import { MOST_POINTS } from "../limits.js";

export const checkPlaying = (sheet) => refuseIf(!sheet.current, "game-over");

export const checkRange = (value, least, most) =>
  refuseIf(value < least || value > most, "out-of-range");

export const checkSeat = (sheet, seat) => checkRange(seat, 0, sheet.seats.length - 1);

export const checkPoints = (points) => checkRange(points, -MOST_POINTS, MOST_POINTS);

export const checkReached = (sheet, { number }) => refuseIf(number > sheet.reached, "out-of-turn");

export function findHand(sheet, number) {
  checkRange(number, 1, sheet.hands.length);
  return sheet.hand(number);
}

/** One beyond the last of a game that is over is refused for that reason. */
export function findHandInPlay(sheet, number) {
  if (!sheet.hand(number)) checkPlaying(sheet);
  return findHand(sheet, number);
}

/** Return whether a value is news to its cell. Only a correction may overwrite another. */
export function isNews(standing, value, { correct }) {
  if ((standing ?? null) === (value ?? null)) return false;
  refuseIf(standing != null && !correct, "conflict");
  return true;
}

export function checkInHand(sheet, hand, seat) {
  checkSeat(sheet, seat);
  refuseIf(!hand.order.includes(seat), "out-of-turn");
}

export function checkCounts({ rules, cards, bids, tricks }) {
  for (const count of [bids, tricks].flatMap(Object.values)) {
    if (count === MISSED) refuseIf(!rules.takesMissed, "out-of-range");
    else checkRange(count, 0, cards);
  }
}

/** Refuse a forbidden bid or tricks that don't add up, unless the table let that stand. */
export function checkRules(before, after, { force }) {
  if (force) return;
  before.rules.ask("check", before, after);
  const kept = Object.entries(before.tricks).every(([seat, took]) => after.tricks[seat] === took);
  const stood = !before.tricksFit && before.cards === after.cards && kept;
  refuseIf(!after.tricksFit && !stood, "tricks-total", "", { canForce: true });
}
