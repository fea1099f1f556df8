// What some house rules add to the pad. Only a table that plays one of them loads this.

import * as captures from "./captures.js";
import * as doubling from "./doubling.js";
import { choosingTrump, trumpMatters } from "./draw-asides.js";
import { extrasButton } from "./draw-extras.js";
import * as extras from "./extras.js";

/** The table's panel. `usual` draws it as it is without these rules, with the keypad last. */
export function panel(game, hand, { editor }, usual) {
  const { rules } = game;
  const own = extras.panel(game, hand, editor) ?? doubling.panel(game, hand);
  if (own) return own;
  // Trumps may be called only once the bids are in.
  const isKnown = rules.trumps === "turned" || !hand.toBid.length;
  if (!editor && !hand.trump && trumpMatters(rules) && isKnown)
    return choosingTrump(game, hand, Array.isArray(rules.suits));

  const counts = rules.extras.length > 0 && !hand.toBid.length;
  const toCount = counts && ((!editor && captures.keys(game, hand)) || extrasButton(game, hand));
  const parts = usual();
  parts.splice(-1, 0, doubling.leadIn(game, hand), toCount);
  return parts;
}

export const actions = (moves, view) => ({
  ...extras.actions(moves, view),
  ...captures.actions(moves),
  ...doubling.actions(moves, view),
});
