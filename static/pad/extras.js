// Counting extras, and saying who has a role.

import { sum } from "../rules/values.js";
import { extrasPanel, rolePanel } from "./draw-extras.js";
import { fill } from "./words.js";

/** The hand whose extras are open, the cell that the keys fill, and the role that is asked for. */
let open = null;

const cellsOf = (hand, everyone = false) =>
  hand.order
    .filter((seat) => everyone || !hand.roleOf(seat))
    .flatMap((seat) =>
      hand.rules.extras.map((extra) => ({ seat, extra, key: `${seat}:${extra.name}` })),
    );

const blankIn = (hand) => cellsOf(hand, true).filter(({ key }) => hand.extras[key] == null);

/** The most of an extra that a seat can have, given what the others have. */
export function roomFor(hand, seat, { name, most, supply }) {
  const others = sum(hand.order.map((one) => (one === seat ? 0 : (hand.extra(one, name) ?? 0))));
  return Math.min(most, Math.max((supply ?? Infinity) - others, hand.extra(seat, name) ?? 0));
}

/** The table's panel, while extras are being counted. */
export function panel(game, hand, editor) {
  if (open?.number !== hand.number) open = game.rules.bids ? null : { number: hand.number };
  if (!open) return;
  if (open.role) return rolePanel(game, hand, open.role);
  const cells = cellsOf(hand);
  open.cell = cells.find(({ key }) => key === open.cell?.key);
  open.cell ??= cells.find(({ seat }) => seat === editor?.seat) ?? cells[0];
  return extrasPanel(game, hand, open.cell, roomFor(hand, open.cell.seat, open.cell.extra));
}

const counting = (hand, cells, value) =>
  cells.map(({ seat, extra }) => {
    const correct = hand.extra(seat, extra.name) != null;
    return { kind: "extra", hand: hand.number, seat, name: extra.name, value, correct };
  });

export function count(moves, hand, cell, value) {
  const facts = { name: moves.game.names[cell.seat], value: `${value} × ${cell.extra.label}` };
  moves.enter(counting(hand, [cell], value), fill(gettext("Undo %(name)s’s %(value)s"), facts));
}

export function actions(moves, view) {
  const shown = () => moves.game.sheet.hand(open.number);
  return {
    openExtras(number) {
      open = { number };
    },
    chooseExtra(key) {
      open.cell = { key };
    },
    countExtra(value) {
      const [hand, { cell }] = [shown(), open];
      const cells = cellsOf(hand);
      open.cell = cells[cells.findIndex(({ key }) => key === cell.key) + 1] ?? cell;
      if (hand.extras[cell.key] !== value) count(moves, hand, cell, value);
    },
    closeExtras() {
      const hand = shown();
      open = null;
      if (!view.editor?.changed) view.editor = null;
      if (hand.rules.bids || hand.complete) return;
      const label = fill(gettext("Undo scoring hand %(hand)s"), { hand: hand.number });
      moves.enter(counting(hand, blankIn(hand), 0), label);
    },
    askRole(name) {
      open.role = shown().rules.roles.find((role) => role.name === name);
    },
    giveRole(seat) {
      const [hand, { name, undo }] = [shown(), open.role];
      const before = hand.notes[name] ?? null;
      open.role = null;
      if (seat === before) return;
      // A hand that is scored stays so: whoever gives up the role has counted nothing.
      const blank = hand.complete && !hand.rules.bids ? blankIn(hand) : [];
      if (blank.length) moves.enter(counting(hand, blank, 0), undo);
      moves.enter([{ kind: name, hand: hand.number, seat, correct: before !== null }], undo);
    },
  };
}
