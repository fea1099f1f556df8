import { refuseIf } from "../errors.js";
import { holdsIn } from "./hook.js";

export function carry(hand, earlier) {
  const limit = hand.rules.zeroLimit;
  const hasUsedThem = (seat) => {
    const played = earlier.filter(({ order }) => order.includes(seat)).reverse();
    return played.slice(0, limit).filter(({ bids }) => bids[seat] === 0).length === limit;
  };
  return hand.with({ noZero: hand.order.filter(hasUsedThem) });
}

function denies(hand, seat) {
  const othersBid = hand.totalBid > (hand.bids[seat] ?? 0);
  const onlyZero = holdsIn(hand) && hand.cards === 1 && !othersBid && seat === hand.order.at(-1);
  return hand.noZero?.includes(seat) && !onlyZero;
}

const over = (hand) => hand.order.filter((seat) => hand.bids[seat] === 0 && denies(hand, seat));

export const barred = (hand, seat) => (denies(hand, seat) ? { 0: gettext("no zero") } : {});

export const isBroken = (hand) => over(hand).length > 0;

export function check(before, after) {
  const isNew = over(after).some((seat) => before.bids[seat] !== 0);
  const problem = gettext("That is one zero bid too many in a row.");
  refuseIf(isNew, "zero-limit", problem, { canForce: true });
}
