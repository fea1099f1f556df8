// "Play again" with no server.

import { keptGames } from "../lib/kept.js";
import { clockwiseFrom } from "../rules/dealing.js";
import { isThere } from "../rules/sheet.js";
import { same } from "../rules/values.js";
import { beginGame } from "./begin.js";
import { sheetOf } from "./sheets.js";

/** Who would play again, clockwise, and which of them would deal. */
export function nextTable({ circle, seats, hands, names }) {
  const staying = circle.filter((seat) => isThere(seats[seat], hands.length));
  const [dealer] = clockwiseFrom(circle, hands[0].dealer ?? circle.at(-1), staying);
  return { names: staying.map((seat) => names[seat]), dealer: staying.indexOf(dealer) };
}

/** Return the address of the next game, or of the set-up if the table has changed. */
export function rematch({ sheet, base, tableMode: mode }) {
  // A second tap, or one after Back, leads to the same game for as long as that is played.
  const begun = keptGames().find((one) => one.follows === base.game && sheetOf(one)?.current);
  if (begun) return `/phone/${begun.id}/`;
  const { names, dealer } = nextTable(sheet);
  const { plan, league } = base;
  if (same(names, sheet.names) && sheet.seats.every(({ joins }) => joins === null)) {
    return beginGame({ plan, names, dealer, league, mode, follows: base.game });
  }
  const query = new URLSearchParams({ dealer, rules: JSON.stringify(plan.changes) });
  for (const name of names) query.append("player", name);
  return league ? `/leagues/${league}/games/new/?${query}` : `/games/new/?${query}`;
}
