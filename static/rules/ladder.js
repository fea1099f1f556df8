// The ladder: how many cards each hand has. The phone needs it only for another largest hand.

import { upTo } from "./values.js";

function handSizes({ ladder, top, bottom, step, topRepeats, bottomRepeats }) {
  const down = upTo(Math.floor((top - bottom) / step)).map((rung) => top - rung * step);
  const up = [...down].reverse();
  const both = { "down-up": [...down, ...up.slice(1)], "up-down": [...up, ...down.slice(1)] };
  const times = (size) =>
    Math.max(size === top ? topRepeats : 1, size === up[0] ? bottomRepeats : 1);
  return { down, up, ...both }[ladder].flatMap((size) => Array(times(size)).fill(size));
}

/** The plan of the same rules with another largest hand. Blind hands follow the ladder's last. */
export function withTop(plan, top) {
  const bottom = Math.min(plan.bottom, top);
  const ladder = handSizes({ ...plan, top, bottom });
  const follows = plan.blindCards === handSizes(plan).at(-1);
  const blindCards = follows ? ladder.at(-1) : plan.blindCards;
  const sizes = [...ladder, ...plan.blindRounds.map(() => blindCards)];
  const stored = { ...plan.stored, top, bottom, blind_cards: blindCards };
  const numbered = plan.endless || new Set(sizes).size === 1;
  return { ...plan, top, bottom, blindCards, sizes, numbered, stored };
}
