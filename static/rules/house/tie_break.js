export const handsAtOnce = (rules) => Number(rules.tieBreak === "extra-hand");

export function isTied({ rules, seats, circle, runningTotals }, played) {
  if (!handsAtOnce(rules)) return false;
  const merit = (seat) => rules.pass("merit", runningTotals[played - 1][seat]);
  const there = circle.filter((seat) => (seats[seat].joins ?? 1) <= played);
  const first = there.filter((seat) => merit(seat) === Math.max(...there.map(merit)));
  return first.some((seat) => !rules.teamOf(first[0]).includes(seat));
}

export const wantsMore = (sheet) => isTied(sheet, sheet.hands.length);

export const sizeOf = ({ hands }) => hands.at(-1).cards;

export const claim = ({ rules, hands }, seat) =>
  rules.tieBreak === "most-made" ? hands.filter((one) => one.complete && one.made(seat)).length : 0;

export const announcement = ({ rules, number }) =>
  number > rules.sizes.length &&
  !rules.endless &&
  gettext("First place is tied, so there is one more hand.");
