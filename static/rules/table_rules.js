// The rules that one table plays by, as scorekeeper/rules/plan.py spelled them out.

import { refuseIf } from "./errors.js";
import { evaluate } from "./formulas.js";
import { TWINS } from "./house/index.js";
import { MOST_POINTS } from "./limits.js";
import { upTo } from "./values.js";

export class Rules {
  constructor(plan) {
    Object.assign(this, plan);
    this.house = plan.house.map((name) => TWINS[name]).filter(Boolean);
    this.addsHands = this.house.find((rule) => rule.handsAtOnce?.(this));
  }

  /** What the house rules that have this step say at it. */
  ask(step, ...given) {
    return this.house.filter((rule) => step in rule).map((rule) => rule[step](...given));
  }

  /** Let each house rule that has this step change `value`. */
  pass(step, value, ...given) {
    return this.house.reduce((so, rule) => rule[step]?.(so, ...given) ?? so, value);
  }

  sizeOf(number) {
    const { length } = this.sizes;
    return this.sizes[this.endless ? (number - 1) % length : Math.min(number, length) - 1];
  }

  blindness(number) {
    return this.blindRounds[number - 1 - this.sizes.length + this.blindRounds.length];
  }

  /** The seats that score together with this one. A latecomer plays alone. */
  teamOf(seat) {
    return this.teams?.[seat] ?? [seat];
  }

  points(cards, players, bid, tricks) {
    const facts = { bid, tricks, off: Math.abs(bid - tricks), cards, players, top: this.top };
    const points = Number(evaluate(this.formulas[bid === tricks ? "made" : "missed"], facts));
    refuseIf(Math.abs(points) > MOST_POINTS, "out-of-range");
    return points;
  }

  /** The formulas were tried only on the hands that the game began with. */
  checkFormulas({ cards, order }) {
    const teamSize = Math.max(1, ...(this.teams ?? []).map((team) => team.length));
    for (const bid of upTo(cards * teamSize)) {
      for (const tricks of upTo(cards)) this.points(cards, order.length, bid, tricks);
    }
  }
}
