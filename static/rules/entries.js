// How each kind of entry changes the sheet. Nothing is checked here: that is for judge/.

import { passTheDeal } from "./dealing.js";

const fill = (sheet, number, parts) => sheet.withHand(sheet.hand(number).filled(parts));

const withSeat = (sheet, seat, changes) =>
  sheet.with({ seats: sheet.seats.map((one, n) => (n === seat ? { ...one, ...changes } : one)) });

const given = (list) => Object.fromEntries(Object.entries(list).filter(([, one]) => one !== null));

/** The cells that a bid, a result or a whole hand fills, as { bids, tricks }. */
export function playOf({ kind, seat, value, bids, tricks }) {
  if (kind === "hand") return { bids: given(bids), tricks: given(tricks) };
  return { bids: {}, tricks: {}, [kind === "bid" ? "bids" : "tricks"]: { [seat]: value } };
}

const play = (sheet, entry) => fill(sheet, entry.hand, playOf(entry));

const WRITERS = {
  bid: play,
  tricks: play,
  hand: play,
  trick: (sheet, { hand, number, seat }) => fill(sheet, hand, { winners: { [number - 1]: seat } }),
  trump: (sheet, { hand, value }) => fill(sheet, hand, { notes: { trump: value } }),
  extra: (sheet, { hand, seat, name, value }) =>
    fill(sheet, hand, { extras: { [`${seat}:${name}`]: value } }),
  double: (sheet, { hand, seat, value }) =>
    fill(sheet, hand, { doubled: { [seat]: value || null } }),
  adjust(sheet, { id, hand, seat, value }) {
    // Totals from paper stand in for the sums, so a later penalty has to move them itself.
    const team = sheet.rules.teamOf(seat);
    const moved = sheet.paperTotals?.map((total, one) => total + (team.includes(one) ? value : 0));
    const written = fill(sheet, hand, { adjustments: { [id]: { seat, points: value } } });
    return written.with({ paperTotals: moved ?? null });
  },
  deal(sheet, { hand: number, dealer, cards, out }) {
    const changes = given({ namedDealer: dealer ?? null, cards: cards ?? null, out: out ?? null });
    return passTheDeal(sheet.withHand(sheet.hand(number).with(changes)));
  },
  join(sheet, { hand, name, after, points = 0 }) {
    const circle = [...sheet.circle];
    circle.splice(after == null ? circle.length : circle.indexOf(after) + 1, 0, circle.length);
    const seats = [...sheet.seats, { name, joins: hand, leaves: null, startingPoints: points }];
    return passTheDeal(sheet.with({ seats, circle }));
  },
  leave: (sheet, { hand, seat }) => passTheDeal(withSeat(sheet, seat, { leaves: hand })),
  return(sheet, { hand, seat }) {
    const isAway = ({ number }) => number >= (sheet.seats[seat].leaves ?? hand) && number < hand;
    const sitOut = (one) =>
      one.with({ out: [...new Set([...one.out, seat])].sort((a, b) => a - b) });
    const hands = sheet.hands.map((one) => (isAway(one) ? sitOut(one) : one));
    return passTheDeal(withSeat(sheet, seat, { leaves: null }).with({ hands }));
  },
  result: (sheet, { totals }) => sheet.with({ paperTotals: totals }),
  end: (sheet, { winner = null }) => sheet.with({ stopped: true, winner }),
};

/** Any other kind is the name of a role, and says who has it in a hand. */
const role = (sheet, { kind, hand, seat = null }) => fill(sheet, hand, { notes: { [kind]: seat } });

export const write = (sheet, entry) => (WRITERS[entry.kind] ?? role)(sheet, entry);
