// Extras with a supply are cards in someone's tricks. Each takes one tap, beside that player's count.

import { button, h } from "../lib/dom.js";
import { signed } from "../rules/cells.js";
import { key } from "./draw-keypad.js";
import { count, roomFor } from "./extras.js";
import { fill } from "./words.js";

// More would leave no room for their names.
const MOST_KEYS = 5;

/** The player whose tricks are on the table's mind: who is asked, or who won the last trick. */
function captor({ mode, current: hand }) {
  if (mode === "winners") return hand.trickWinners.at(-1);
  return mode === "counts" && hand.tricksLeft > 0 ? hand.toCount[0] : undefined;
}

/** Returns nothing where the table of extras has to do. */
export function keys(game, hand) {
  const [seat, { extras }] = [captor(game), game.rules];
  if (seat == null || extras.length > MOST_KEYS || !extras.every(({ supply }) => supply)) return;
  const keyOf = (extra, index) => {
    const has = hand.extra(seat, extra.name) ?? 0;
    const look = { classes: { has }, disabled: has >= roomFor(hand, seat, extra) };
    const points = signed(extra.points * (has || 1));
    return key(["capture", seat, index], look, extra.label, points);
  };
  const ask =
    game.mode === "winners"
      ? gettext("What did %(name)s capture?")
      : gettext("Captures by %(name)s? Tap those first.");
  const said = fill(ask, { name: game.names[seat] });
  const all = button(".anyway", ["openExtras", hand.number], {}, gettext("Extras"));
  return h(
    "div.captures",
    { role: "group", "aria-label": said },
    h("p", {}, said),
    h("div", {}, extras.map(keyOf), all),
  );
}

export const actions = (moves) => ({
  capture(seat, index) {
    const hand = moves.game.current;
    const extra = hand.rules.extras[index];
    count(moves, hand, { seat, extra }, (hand.extra(seat, extra.name) ?? 0) + 1);
  },
});
