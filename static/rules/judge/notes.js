// Judges what is noted beside the play: trumps, penalties, and how the game ends.

import { write } from "../entries.js";
import { refuseIf } from "../errors.js";
import * as checks from "./checks.js";

export const JUDGES = {
  trump(sheet, entry) {
    const hand = checks.findHand(sheet, entry.hand);
    if (!checks.isNews(hand.trump, entry.value, entry)) return false;
    if (!entry.correct) checks.checkPlaying(sheet);
    checks.checkReached(sheet, hand);
  },
  adjust(sheet, { hand, seat, value, note }) {
    checks.checkReached(sheet, checks.findHand(sheet, hand));
    checks.checkSeat(sheet, seat);
    checks.checkPoints(value);
    return Boolean(value || note);
  },
  result(sheet, entry) {
    refuseIf(entry.totals.length !== sheet.seats.length, "invalid");
    if (!checks.isNews(sheet.paperTotals?.join(), entry.totals.join(), entry)) return false;
    for (const total of entry.totals) checks.checkPoints(total);
  },
  end(sheet, entry) {
    if (entry.winner == null) return !sheet.stopped && checks.checkPlaying(sheet);
    refuseIf(!sheet.rules.ask("namesWinner").length, "invalid");
    if (!checks.isNews(sheet.winner, entry.winner, entry)) return false;
    checks.checkSeat(sheet, entry.winner);
    refuseIf(!write(sheet, entry).contends(entry.winner), "out-of-range");
  },
};
