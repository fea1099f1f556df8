export function worth(points, { rules, cards }, bid, tricks) {
  if (bid !== tricks || cards === 1) return points;
  return points + ({ [cards]: rules.allBonus, 0: rules.noneBonus }[bid] ?? 0);
}
