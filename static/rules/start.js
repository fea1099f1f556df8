// Sitting down: the state of a game that the server hasn't heard of yet.

import { passTheDeal } from "./dealing.js";
import { Hand } from "./hand.js";
import { Sheet } from "./sheet.js";
import { Rules } from "./table_rules.js";

/** `spelled` is the plan of some rules, or of another game with as many players. */
export function blankState(spelled, names, firstDealer) {
  const circle = names.map((_, seat) => seat);
  const { teams, teamLetters } = spelled;
  const each = (value) => names.map(() => value);
  const plan = {
    ...spelled,
    teams: teams?.slice(0, names.length) ?? null,
    teamLetters: teamLetters.slice(0, names.length),
    names,
    circle,
    firstDealer,
    joins: each(null),
    leaves: each(null),
    startingPoints: each(0),
    dealt: spelled.sizes.length,
    tables: undefined,
  };
  const rules = new Rules(plan);
  const hands = rules.sizes.map((cards, index) => new Hand({ rules, number: index + 1, cards }));
  const dealt = passTheDeal(new Sheet({ rules, firstDealer, seats: each({}), circle, hands }));
  plan.hands = dealt.hands.map(({ cards, dealer, order }) => ({ cards, dealer, order }));
  return { plan, hands: [], ended: false, fromPaper: false, winner: null };
}
