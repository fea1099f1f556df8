import { fill } from "../phrases.js";

export const multiplier = ({ rules, trump }) => rules.trumpMultipliers[trump] ?? 1;

export function announcement(hand) {
  if (!hand.trump) return gettext("Note the trumps: the points depend on them.");
  const times = multiplier(hand);
  return times > 1 && fill(gettext("With these trumps, points × %(times)s."), { times });
}
