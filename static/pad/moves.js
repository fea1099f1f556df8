// Turns what the scorer does into gestures, and queues them.
//
// A gesture has the entries for the server, the cells that they change, and the cells to put back
// if it is undone.

import { resultMark, signed } from "../rules/cells.js";
import { changesOf } from "../rules/rewinding.js";
import { Game } from "./game.js";
import { fill } from "./words.js";

const UNDO_DEPTH = 200;

/** A version 4 UUID. Phones on plain HTTP have no crypto.randomUUID. */
export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  bytes[6] = (bytes[6] & 15) | 64;
  bytes[8] = (bytes[8] & 63) | 128;
  const hex = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

/** Make a gesture that fills or mends cells of one hand. It overwrites only what `sheet` shows. */
export function correction(sheet, number, changes, force) {
  const hand = sheet.hand(number);
  const listed = (values) => sheet.seats.map((_, seat) => values[seat] ?? null);
  const entry = {
    kind: "hand",
    hand: number,
    bids: listed(changes.bids),
    tricks: listed(changes.tricks),
    old_bids: listed(hand.bids),
    old_tricks: listed(hand.tricks),
    correct: true,
    force,
  };
  const label = fill(gettext("Undo the correction to hand %(hand)s"), { hand: number });
  return gesture(sheet, [entry], label);
}

export function gesture(sheet, given, label) {
  const entries = given.map((entry) => ({ id: newId(), ...entry }));
  return { id: entries[0].id, entries, ...changesOf(sheet, entries), label };
}

export function remember(local, { id, entries, back, label }) {
  local.done.push({ id, ids: entries.map((entry) => entry.id), back, label });
  local.done.splice(0, local.done.length - UNDO_DEPTH);
}

/** The gesture with which each kind of key answers a game's prompt. */
export const answers = {
  /** A number key: the next bid, or the next player's tricks. */
  count({ current: hand, names, sheet }, value, force = false) {
    const bidding = hand.toBid.length > 0;
    const seat = bidding ? hand.toBid[0] : hand.toCount[0];
    const entry = { kind: bidding ? "bid" : "tricks", hand: hand.number, seat, value, force };
    const facts = { name: names[seat], value: resultMark(value) };
    const label = fill(gettext("Undo %(name)s’s %(value)s"), facts);
    return gesture(sheet, [entry], label);
  },

  /** A player's key: they won the next trick. */
  tap({ current: hand, names, sheet }, seat) {
    const played = hand.trickWinners.length;
    const entry = { kind: "trick", hand: hand.number, number: played + 1, seat };
    const label = fill(gettext("Undo %(name)s’s trick"), { name: names[seat] });
    return gesture(sheet, [entry], label);
  },

  confirm(game, force = false) {
    const { current: hand, sheet } = game;
    // With nothing to propose, the tricks that nobody won were lost.
    const proposed = game.proposed ?? game.tricksWon;
    const common = { kind: "tricks", hand: hand.number, force };
    const entries = hand.toCount.map((seat) => ({ ...common, seat, value: proposed[seat] }));
    const label = fill(gettext("Undo scoring hand %(hand)s"), { hand: hand.number });
    return gesture(sheet, entries, label);
  },
};

export class Moves {
  constructor(store) {
    this.store = store;
  }

  get game() {
    return new Game(this.store.base, this.store.local);
  }

  answer(name, ...given) {
    this.queue(answers[name](this.game, ...given));
  }

  /** A player missed, or didn't after all. Nothing is sent until the hand is scored. */
  miss(seat) {
    const { taps, tapsKey } = this.game;
    this.store.change((local) => {
      local.taps[tapsKey] = taps.includes(seat) ? taps.filter((s) => s !== seat) : [...taps, seat];
      local.tappedAfter = local.done.at(-1)?.id;
    });
  }

  /** Queue the winners of tricks that a pad of release 0.1.0 kept to itself. */
  sendKeptTricks() {
    const { current: hand, local } = this.game;
    const key = `winners:${hand?.number}`;
    if (!local.taps[key] || hand.toBid.length) return;
    const seats = local.taps[key].filter((seat) => hand.order.includes(seat));
    for (const seat of seats.slice(hand.trickWinners.length, hand.cards)) this.answer("tap", seat);
    this.store.change((kept) => delete kept.taps[key]);
  }

  trump(hand, value, name) {
    const correct = Boolean(hand.trump) || !this.game.current;
    const entry = { kind: "trump", hand: hand.number, value, correct };
    const label = fill(gettext("Undo trumps: %(trump)s"), { trump: name });
    this.enter([entry], label);
  }

  adjust(number, seat, points, note) {
    const facts = { name: this.game.names[seat], value: signed(points) };
    const label = fill(gettext("Undo %(name)s’s %(value)s"), facts);
    this.enter([{ kind: "adjust", hand: number, seat, value: points, note }], label);
  }

  /** Take back the last tap or gesture. Returns the gesture if only the server can undo it. */
  undo() {
    const { taps, tapsKey, tappedLast, local } = this.game;
    const last = local.done.at(-1);
    if (!tappedLast && !last?.back) return last;
    this.store.change((kept) => {
      if (tappedLast) {
        kept.taps[tapsKey] = taps.slice(0, -1);
      } else {
        kept.done.pop();
        kept.queue.push(undoing(last));
      }
    });
  }

  enter(entries, label) {
    this.queue(gesture(this.game.sheet, entries, label));
  }

  queue(made) {
    this.store.change((local) => {
      local.queue.push(made);
      remember(local, made);
    });
  }
}

export function undoing({ ids, back }) {
  const id = newId();
  return { id, entries: [{ id, kind: "undo", entries: ids }], cells: back ?? [] };
}
