import { refuseIf } from "../errors.js";
import { same } from "../values.js";

export const holdsIn = ({ rules, cards, dealer }) =>
  rules.hasHook && cards >= rules.hookFrom && dealer !== null;

export function barred(hand) {
  const rest = hand.cards - hand.totalBid;
  return rest >= 0 && hand.toBid.length === 1 && holdsIn(hand)
    ? { [rest]: gettext("the hook") }
    : {};
}

export const isBroken = (hand) =>
  hand.totalBid === hand.cards && !hand.toBid.length && holdsIn(hand);

export function check(before, after) {
  const stood = before.cards === after.cards && same(before.bids, after.bids) && isBroken(before);
  const problem = gettext("The hook: the bids add up. Change another bid.");
  refuseIf(isBroken(after) && !stood, "hook", problem, { canForce: true });
}
