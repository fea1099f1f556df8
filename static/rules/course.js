// What follows from the hands so far: what house rules carry on, and more hands to play.

import { passTheDeal } from "./dealing.js";
import { Hand } from "./hand.js";
import { MOST_HANDS } from "./limits.js";
import { isThere } from "./sheet.js";

/** Bring a sheet up to date. Given the sheet `before` an entry, start at what that changed. */
export function runOn(written, before) {
  const sheet = carry(written, before);
  const { rules, stopped, paperTotals } = sheet;
  return rules.addsHands && !stopped && !paperTotals ? carry(fitHands(sheet), sheet) : sheet;
}

export function carry(sheet, before) {
  const hands = [...sheet.hands];
  const changed = (hand) => hand !== before?.hand(hand.number);
  const last = Math.max(hands.findLastIndex(changed) + 1, sheet.reached);
  for (let index = hands.findIndex(changed); hands[index]; index++) {
    hands[index] = sheet.rules.pass("carry", hands[index], hands.slice(0, index));
    // Nothing is carried through a hand that everyone has yet to play.
    if (index >= last && !hands[index].out.length) break;
  }
  return sheet.with({ hands });
}

/** Add hands when they are due, and take them away when they no longer are. */
function fitHands(sheet) {
  const { rules, hands, seats } = sheet;
  const atOnce = rules.addsHands.handsAtOnce(rules);
  const keep = Math.floor((hands.length - 1) / atOnce) * atOnce;
  const needed =
    hands.slice(keep).some((hand) => hand.complete || hand.has("adjustments")) ||
    seats.some(({ joins }) => joins > keep);
  const shorter = sheet.with({ hands: hands.slice(0, keep) });
  if (keep >= rules.sizes.length && !needed && !wantsMore(shorter)) return shorter;
  return wantsMore(sheet) ? withMoreHands(sheet, atOnce) : sheet;
}

const wantsMore = (sheet) =>
  !sheet.openHand &&
  !sheet.ending &&
  sheet.hands.length < MOST_HANDS &&
  sheet.rules.addsHands.wantsMore(sheet);

function withMoreHands(sheet, atOnce) {
  const { rules, hands, seats } = sheet;
  const first = hands.length + 1;
  // Someone may have joined since the ladder was checked against the pack.
  const most = Math.floor(rules.pack / seats.filter((seat) => isThere(seat, first)).length);
  const added = Array.from({ length: Math.min(atOnce, MOST_HANDS - hands.length) }, (_, index) => {
    const cards = Math.max(Math.min(rules.addsHands.sizeOf(sheet, first + index), most), 1);
    return new Hand({ rules, number: first + index, cards });
  });
  return passTheDeal(sheet.with({ hands: [...hands, ...added] }));
}
