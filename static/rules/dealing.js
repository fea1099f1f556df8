// Who deals each hand, and who plays in it.

import { isThere } from "./sheet.js";
import { bySeat } from "./values.js";

/** The seats in `among`, starting on the left of `seat`. */
export function clockwiseFrom(circle, seat, among) {
  const start = circle.indexOf(seat) + 1;
  return [...circle.slice(start), ...circle.slice(0, start)].filter((one) => among.includes(one));
}

/** Work out every hand's dealer and bidding order from who is at the table. */
export function passTheDeal(sheet) {
  const { rules, circle, seats } = sheet;
  let dealer = null;
  const hands = sheet.hands.map((hand) => {
    const there = circle.filter((s) => isThere(seats[s], hand.number) && !hand.out.includes(s));
    dealer = dealerOf(sheet, hand, there, dealer);
    const order =
      dealer === null
        ? there
        : rules.pass("biddingOrder", clockwiseFrom(circle, dealer, there), rules);
    const kept = (cells) =>
      bySeat(
        there.filter((seat) => seat in cells),
        (seat) => cells[seat],
      );
    const winners = hand.trickWinners.filter((seat) => there.includes(seat)).slice(0, hand.cards);
    const play = { bids: kept(hand.bids), tricks: kept(hand.tricks), winners: { ...winners } };
    return rules.pass("dealt", hand.with({ dealer, order, ...play }));
  });
  return sheet.with({ hands });
}

function dealerOf({ circle, firstDealer }, hand, there, previous) {
  if (there.includes(hand.namedDealer)) return hand.namedDealer;
  // Once bidding has begun the cards are dealt, whatever is corrected before this hand.
  if (hand.started && (hand.dealer === null || there.includes(hand.dealer))) return hand.dealer;
  if (hand.number === 1 && there.includes(firstDealer)) return firstDealer;
  const last = hand.number === 1 ? firstDealer : previous;
  return last === null ? null : (clockwiseFrom(circle, last, there)[0] ?? null);
}
