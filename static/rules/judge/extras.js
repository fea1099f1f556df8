// Judges the counts of extras, who has a role, and who doubles.

import { write } from "../entries.js";
import { refuseIf } from "../errors.js";
import { sum } from "../values.js";
import * as checks from "./checks.js";

function extra(sheet, entry) {
  const counted = sheet.rules.extras.find(({ name }) => name === entry.name);
  refuseIf(!counted, "invalid");
  const hand = checks.findHandInPlay(sheet, entry.hand);
  if (!checks.isNews(hand.extra(entry.seat, entry.name), entry.value, entry)) return false;
  checkOpen(sheet, hand, entry.seat);
  checks.checkRange(entry.value, 0, counted.most);
  const count = (seat) => hand.extra(seat, entry.name) ?? 0;
  const more = entry.value - count(entry.seat);
  const isShort = sum(hand.order.map(count)) + more > (counted.supply ?? Infinity);
  refuseIf(more > 0 && isShort, "out-of-range");
}

function double(sheet, { hand: number, seat, value }) {
  const { doubling, bids } = sheet.rules;
  refuseIf(!doubling || !bids, "invalid");
  const hand = checks.findHandInPlay(sheet, number);
  checks.checkSeat(sheet, seat);
  if (seat in hand.doubled === value) return false;
  checkOpen(sheet, hand, seat);
  const used = sheet.hands.filter(({ doubled }) => doubled[seat]).length;
  refuseIf(value && used >= (doubling.most ?? Infinity), "out-of-range");
}

export function judgeRole(sheet, entry) {
  refuseIf(!sheet.rules.roles.some(({ name }) => name === entry.kind), "invalid");
  const hand = checks.findHandInPlay(sheet, entry.hand);
  if (!checks.isNews(hand.notes[entry.kind], entry.seat, entry)) return false;
  checkOpen(sheet, hand, entry.seat);
  refuseIf(hand.complete && !write(sheet, entry).hand(hand.number).complete, "out-of-turn");
}

function checkOpen(sheet, hand, seat) {
  // Extras are often counted after the tricks, and the last tricks finish the game.
  if (!hand.complete) checks.checkPlaying(sheet);
  checks.checkReached(sheet, hand);
  if (seat != null) checks.checkInHand(sheet, hand, seat);
}

export const JUDGES = { extra, double };
