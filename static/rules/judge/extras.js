// Judges the counts of extras, and who has a role.

import { write } from "../entries.js";
import { refuseIf } from "../errors.js";
import * as checks from "./checks.js";

function extra(sheet, entry) {
  const counted = sheet.rules.extras.find(({ name }) => name === entry.name);
  refuseIf(!counted, "invalid");
  const hand = checks.findHandInPlay(sheet, entry.hand);
  if (!checks.isNews(hand.extra(entry.seat, entry.name), entry.value, entry)) return false;
  checkOpen(sheet, hand, entry.seat);
  checks.checkRange(entry.value, 0, counted.most);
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

export const JUDGES = { extra };
