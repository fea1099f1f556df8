export function ends({ rules: { target }, runningTotals }, played) {
  const reaches = (total) => (target > 0 ? total >= target : total <= target);
  return runningTotals.slice(0, played).some((totals) => totals.some(reaches));
}
