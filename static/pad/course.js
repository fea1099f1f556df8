// What follows from the hands so far, so that house rules hold with no signal.
// scorekeeper/rules/course.py decides it, and a browser test holds the two equal.

/** Tell each hand who has used up their zero bids, and what run each player brings to it. */
export function runOn(hands, { names, zeroLimit, streak }) {
  const zeros = names.map(() => 0);
  const runs = names.map(() => 0);
  for (const hand of hands) {
    hand.noZero = hand.order.filter((seat) => zeroLimit !== null && zeros[seat] >= zeroLimit);
    hand.runs = [...runs];
    for (const seat of hand.order) {
      zeros[seat] = hand.bids[seat] === 0 ? zeros[seat] + 1 : 0;
      if (streak && hand.complete) runs[seat] = hand.run(seat) % streak.length;
    }
  }
}

/** Whether the table's target has been reached in these hands, with no tie to play off. */
export function targetReached(played, plan) {
  const { target } = plan;
  if (target === null) return false;
  const reaches = (total) => (target > 0 ? total >= target : total <= target);
  return runningTotals(played, plan).flat().some(reaches) && !isTied(played, plan);
}

/** The hands in play: the ladder, and those of the plan's further hands that are due. */
export function handsDue(hands, plan) {
  const holdsSomething = (hand) =>
    hand.complete ||
    Object.values(hand.adjustments).some(Boolean) ||
    plan.joins.includes(hand.number);
  const wantsMore = (played) =>
    played.every((hand) => hand.complete) &&
    !targetReached(played, plan) &&
    (plan.endless || isTied(played, plan));
  let count = plan.ladderHands;
  while (count < hands.length) {
    if (!hands.slice(count).some(holdsSomething) && !wantsMore(hands.slice(0, count))) break;
    count += plan.endless ? plan.ladderHands : 1;
  }
  return hands.slice(0, count);
}

function isTied(played, plan) {
  if (plan.tieBreak !== "extra-hand") return false;
  const totals = runningTotals(played, plan).at(-1);
  const seats = plan.circle.filter((seat) => (plan.joins[seat] ?? 1) <= played.length);
  const best = (plan.lowestWins ? Math.min : Math.max)(...seats.map((seat) => totals[seat]));
  const first = seats.filter((seat) => totals[seat] === best);
  return first.some((seat) => !played[0].team(first[0]).includes(seat));
}

function runningTotals(played, { startingPoints }) {
  let totals = startingPoints;
  return played.map((hand) => {
    totals = totals.map((total, seat) => total + hand.points(seat));
    return totals;
  });
}
