// A correction while it is being made: which cell is chosen, and what has been changed so far.

import { refusalOf } from "../rules/errors.js";
import { checkRules } from "../rules/judge/checks.js";
import { correction } from "./moves.js";

export class Editor {
  #changes = { bids: {}, tricks: {} };
  /** True after a count was changed: the pad then asks who had the trick instead. */
  balancing = false;

  constructor(game, number, what, seat) {
    // What the scorer is looking at. If the sheet moves on meanwhile, saving is a conflict.
    this.sheet = game.sheet;
    this.original = game.hands[number - 1];
    this.fillsIn = number === game.current?.number && game.mode === "counts";
    this.choose(what, seat);
  }

  choose(what, seat) {
    Object.assign(this, { what, seat, balancing: false });
  }

  set(value) {
    this.#changes[this.what][this.seat] = value;
    this.balancing = this.what === "tricks";
  }

  /** Give a missing trick to this seat, or take a spare one from it. */
  balance(seat) {
    this.#changes.tricks[seat] = this.hand.tricks[seat] + Math.sign(this.hand.tricksLeft);
  }

  get hand() {
    const changed = this.original.filled(this.#changes);
    return this.fillsIn ? changed.filled({ tricks: changed.filledIn }) : changed;
  }

  /** The cells to send. Overruling a result that the pad filled in scores the hand. */
  get changes() {
    const { original, hand } = this;
    const scoring = original.toCount.some((seat) => seat in this.#changes.tricks);
    const differing = (what) =>
      hand.order
        .filter((seat) => hand[what][seat] != null && hand[what][seat] !== original[what][seat])
        .filter((seat) => scoring || seat in this.#changes[what])
        .map((seat) => [seat, hand[what][seat]]);
    return {
      bids: Object.fromEntries(differing("bids")),
      tricks: Object.fromEntries(differing("tricks")),
    };
  }

  get changed() {
    return Object.values(this.changes).some((cells) => Object.keys(cells).length);
  }

  gesture(force) {
    return correction(this.sheet, this.original.number, this.changes, force);
  }

  /** The refusal that these changes would meet unless they are recorded anyway, if any. */
  get broken() {
    const { original, changes } = this;
    return refusalOf(() => checkRules(original, original.filled(changes), {}));
  }
}
