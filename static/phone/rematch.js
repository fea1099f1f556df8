// "Play again" with no server.

import { clockwiseFrom } from "../rules/dealing.js";
import { isThere } from "../rules/sheet.js";
import { same } from "../rules/values.js";
import { beginGame } from "./begin.js";

/** Who would play again, clockwise, and which of them would deal. */
export function nextTable({ circle, seats, hands, names }) {
  const staying = circle.filter((seat) => isThere(seats[seat], hands.length));
  const [dealer] = clockwiseFrom(circle, hands[0].dealer ?? circle.at(-1), staying);
  return { names: staying.map((seat) => names[seat]), dealer: staying.indexOf(dealer) };
}

/** Return the address of the next game, or of the set-up if the table has changed. */
export function rematch({ sheet, base, tableMode: mode }) {
  const { names, dealer } = nextTable(sheet);
  const { plan, league } = base;
  if (same(names, sheet.names) && sheet.seats.every(({ joins }) => joins === null)) {
    return beginGame({ plan, names, dealer, league, mode });
  }
  const query = new URLSearchParams({ dealer, rules: JSON.stringify(plan.changes) });
  for (const name of names) query.append("player", name);
  return league ? `/leagues/${league}/games/new/?${query}` : `/games/new/?${query}`;
}
