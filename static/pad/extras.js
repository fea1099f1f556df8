// Extras and the saboteur: what they score, and what counting them sends. See plugin.js.

import { extrasButton, extrasPanel, saboteurPanel } from "./draw-extras.js";
import { sum } from "./game.js";
import { gesture } from "./moves.js";
import { plugin } from "./plugin.js";
import { fill } from "./words.js";

/** The hand whose extras are open, the cell that the keys fill, and whether a role is asked for. */
let open = null;

const cellsOf = ({ order, notes, plan }, everyone = false) =>
  order
    .filter((seat) => everyone || seat !== notes.saboteur)
    .flatMap((seat) => plan.extras.map((extra) => ({ seat, extra, key: `${seat}:${extra.name}` })));

plugin.toCount = (hand) => {
  const blank = cellsOf(hand).filter(({ key }) => hand.extras[key] == null);
  return [...new Set(blank.map(({ seat }) => seat))];
};

plugin.worth = (hand, seat, forBid) => {
  const { extras, saboteur } = hand.plan;
  const count = (seats, name) => sum(seats.map((one) => hand.extras[`${one}:${name}`] ?? 0));
  if (seat === hand.notes.saboteur) {
    const others = hand.order.filter((other) => other !== seat);
    return Math.max(saboteur.points - count(others, saboteur.less), 0);
  }
  return forBid + sum(extras.map(({ name, points }) => points * count(hand.team(seat), name)));
};

plugin.panel = (game, hand, { editor }, usual) => {
  if (open?.number !== hand.number) open = game.plan.hasBids ? null : { number: hand.number };
  if (!open) {
    const parts = usual();
    if (!hand.toBid.length) parts.splice(-1, 0, extrasButton(game, hand));
    return parts;
  }
  if (open.askingRole) return saboteurPanel(game, hand);
  const cells = cellsOf(hand);
  open.cell = cells.find(({ key }) => key === open.cell?.key);
  open.cell ??= cells.find(({ seat }) => seat === editor?.seat) ?? cells[0];
  return extrasPanel(game, hand, open.cell);
};

function counting(hand, cells, value, label) {
  const entries = cells.map(({ seat, extra, key }) => {
    const correct = hand.extras[key] != null;
    return { kind: "extra", hand: hand.number, seat, name: extra.name, value, correct };
  });
  const written = cells.map(({ key }) => ["extras", key, value]);
  return gesture(hand, entries, written, label);
}

plugin.actions = (moves, view) => {
  const shown = () => moves.game.hands[open.number - 1];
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
      if (hand.extras[cell.key] === value) return;
      const facts = { name: hand.plan.names[cell.seat], value: `${value} × ${cell.extra.label}` };
      moves.queue(counting(hand, [cell], value, fill(gettext("Undo %(name)s’s %(value)s"), facts)));
    },
    closeExtras() {
      const hand = shown();
      open = null;
      if (!view.editor?.changed) view.editor = null;
      if (hand.plan.hasBids || hand.complete) return;
      const blank = cellsOf(hand, true).filter(({ key }) => hand.extras[key] == null);
      const label = fill(gettext("Undo scoring hand %(hand)s"), { hand: hand.number });
      moves.queue(counting(hand, blank, 0, label));
    },
    askSaboteur(asking) {
      open.askingRole = asking;
    },
    saboteur(seat) {
      const hand = shown();
      const before = hand.notes.saboteur ?? null;
      open.askingRole = false;
      if (seat === before) return;
      const entry = { kind: "saboteur", hand: hand.number, seat, correct: before !== null };
      const label = gettext("Undo the saboteur");
      // A hand that is scored stays so: whoever gives up the role has counted nothing.
      const blank = cellsOf(hand, true).filter(({ key }) => hand.extras[key] == null);
      if (hand.complete && !hand.plan.hasBids && blank.length) {
        moves.queue(counting(hand, blank, 0, label));
      }
      moves.queue(gesture(hand, [entry], [["notes", "saboteur", seat]], label));
    },
  };
};
