// The game as this phone sees it: the server's last state with the queue laid over it.

import { carry } from "../rules/course.js";
import { MISSED } from "../rules/hand.js";
import { changed } from "../rules/rewinding.js";
import { sheetFrom } from "../rules/snapshot.js";
import { bySeat } from "../rules/values.js";

/** For each state, its sheet and those after each gesture, so that a tap works out only its own. */
const workedOut = new WeakMap();

export function sheetAfter(base, queue) {
  if (!workedOut.has(base)) workedOut.set(base, [{ sheet: sheetFrom(base) }]);
  const steps = workedOut.get(base);
  queue.forEach(({ id, cells }, index) => {
    if (id && steps[index + 1]?.id === id) return;
    steps.splice(index + 1, Infinity, { id, sheet: changed(steps[index].sheet, cells) });
  });
  return steps[queue.length].sheet;
}

export class Game {
  constructor(base, local) {
    const sheet = sheetAfter(base, local.queue);
    const { rules, names, hands, current, totals } = sheet;
    Object.assign(this, { base, local, sheet, rules, names, hands, current, totals });
  }

  /** A hand that isn't on the sheet yet, with what it would take over from the hands before. */
  trying(hand) {
    return carry(this.sheet.withHand(hand), this.sheet).hand(hand.number);
  }

  /** How the current hand's results are entered. One that was begun by counts ends that way. */
  get mode() {
    const mode = this.tableMode;
    const begun = this.current && this.current.toCount.length < this.current.order.length;
    return begun ? "counts" : mode;
  }

  get tableMode() {
    const mode = this.local.mode ?? this.base.mode;
    return mode === MISSED && !this.rules.takesMissed ? "counts" : mode;
  }

  get tapsKey() {
    return `${this.mode}:${this.current?.number}`;
  }

  /** The seats tapped so far as missing their bid. */
  get taps() {
    const hand = this.current;
    if (!hand || hand.toBid.length || this.mode !== MISSED) return [];
    return (this.local.taps[this.tapsKey] ?? []).filter((seat) => hand.order.includes(seat));
  }

  /** Whether one of those taps is the last thing that the scorer did. */
  get tappedLast() {
    const { tappedAfter, done } = this.local;
    return this.taps.length > 0 && (!tappedAfter || tappedAfter === done.at(-1)?.id);
  }

  /** What each player was seen to win, where the table taps the winner of each trick. */
  get tricksWon() {
    return bySeat(this.current.order, (seat) => this.current.won(seat));
  }

  /** The results that confirming would add, or null while there is more to ask. */
  get proposed() {
    const { current: hand, taps } = this;
    if (!hand || hand.toBid.length) return null;
    const each = (result) => bySeat(hand.order, result);
    if (this.mode === "winners") {
      return hand.trickWinners.length < hand.cards ? null : this.tricksWon;
    }
    if (this.mode === MISSED) {
      const results = each((seat) => (taps.includes(seat) ? MISSED : hand.bids[seat]));
      const shown = hand.filled({ tricks: results });
      // With one miss, its count follows from the rest.
      if (taps.length === 1 && shown.tricksFit && !hand.mayBeLost)
        results[taps[0]] = shown.tricksLeft;
      return results;
    }
    return Object.keys(hand.filledIn).length ? hand.filledIn : null;
  }
}
