// Judges changes to the table: a different deal, and players who come or go.

import { write } from "../entries.js";
import { refuseIf } from "../errors.js";
import { FEWEST_PLAYERS, MOST_CARDS, MOST_PLAYERS } from "../limits.js";
import { nameKey } from "../names.js";
import { same } from "../values.js";
import * as checks from "./checks.js";

export const JUDGES = {
  deal(sheet, entry) {
    const given = ["dealer", "cards", "out"].filter((what) => entry[what] != null);
    refuseIf(!given.length, "invalid");
    const hand = checks.findHand(sheet, entry.hand);
    const changed = given.filter((what) => !same(entry[what], hand[what]));
    if (!changed.length) return false;
    const chosen = {
      dealer: hand.namedDealer !== null,
      cards: hand.cards !== sheet.rules.sizeOf(hand.number),
      out: hand.out.length > 0,
    };
    refuseIf(!entry.correct && changed.some((what) => hand.started || chosen[what]), "conflict");
    if (!hand.started) checks.checkPlaying(sheet);
    const { dealer, cards, out } = entry;
    for (const seat of [...(out ?? []), dealer ?? 0]) checks.checkSeat(sheet, seat);
    checks.checkRange(cards ?? 1, 1, MOST_CARDS);
    const { order } = checkHands(sheet, entry).hand(hand.number);
    refuseIf(dealer != null && !order.includes(dealer), "out-of-range");
  },
  join(sheet, entry) {
    const { hand, name, after, points = 0 } = entry;
    const namesake = sheet.seats.find((seat) => nameKey(seat.name) === nameKey(name));
    if (namesake?.joins === hand && namesake.startingPoints === points) return false;
    refuseIf(namesake, "invalid");
    checkNotPlayed(sheet, hand);
    checks.checkSeat(sheet, after ?? 0);
    checks.checkRange(sheet.seats.length + 1, FEWEST_PLAYERS, MOST_PLAYERS);
    checks.checkPoints(points);
    checkHands(sheet, entry);
  },
  leave(sheet, entry) {
    checks.checkSeat(sheet, entry.seat);
    if (!checks.isNews(sheet.seats[entry.seat].leaves, entry.hand, entry)) return false;
    const hand = sheet.hand(entry.hand);
    refuseIf(!entry.correct && hand && !hand.has("tricks") && entry.seat in hand.bids, "conflict");
    checkNotPlayed(sheet, entry.hand);
    checkHands(sheet, entry);
  },
  return(sheet, entry) {
    checks.checkSeat(sheet, entry.seat);
    if (sheet.seats[entry.seat].leaves === null) return false;
    checkNotPlayed(sheet, entry.hand);
    checkHands(sheet, entry);
  },
};

function checkNotPlayed(sheet, number) {
  checks.checkPlaying(sheet);
  checks.findHand(sheet, number);
  refuseIf(
    sheet.hands.slice(number - 1).some((hand) => hand.hasResults),
    "out-of-turn",
  );
}

/** Write an entry that can alter many hands, and check that each of them can be played. */
function checkHands(sheet, entry) {
  const written = write(sheet, entry);
  const { pack } = sheet.rules;
  for (const { order } of written.hands) checks.checkRange(order.length, FEWEST_PLAYERS, pack);
  const smallerHands = written.hands
    .filter(({ cards, order }) => cards * order.length > pack)
    .map(({ number, order }) => ({ hand: number, cards: Math.floor(pack / order.length) }));
  refuseIf(smallerHands.length, "out-of-range", "", { smallerHands });
  for (const hand of written.hands) {
    sheet.rules.checkFormulas(hand);
    checks.checkCounts(hand);
    checks.checkRules(sheet.hand(hand.number), hand, entry);
  }
  return written;
}
