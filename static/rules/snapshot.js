// Reads a sheet from the state that scorekeeper/games/display/pad_state.py sends.

import { carry } from "./course.js";
import { Hand } from "./hand.js";
import { Sheet } from "./sheet.js";
import { Rules } from "./table_rules.js";

export function sheetFrom({ plan, hands: written, ended, fromPaper, totals, winner }) {
  const rules = new Rules(plan);
  const { names, joins, leaves, startingPoints, circle, firstDealer } = plan;
  const seats = names.map((name, seat) => ({
    name,
    joins: joins[seat],
    leaves: leaves[seat],
    startingPoints: startingPoints[seat],
  }));
  const hands = plan.hands.slice(0, plan.dealt).map((deal, index) => {
    const { cards, dealer, order, namedDealer = null, out = [] } = deal;
    const dealt = new Hand({ rules, number: index + 1, cards, dealer, order, namedDealer, out });
    return dealt.filled(written[index] ?? {});
  });
  const ending = { stopped: ended, paperTotals: fromPaper ? totals : null, winner };
  return carry(new Sheet({ rules, firstDealer, seats, circle, hands, ...ending }));
}
