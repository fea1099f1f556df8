// Small helpers around Django's gettext, ngettext and interpolate, which words.js defines.

import { fill } from "../rules/phrases.js";

export { fill };

export const cardsPhrase = (cards) =>
  fill(ngettext("%(cards)s card", "%(cards)s cards", cards), { cards });

/** A name as it fits a "column", "row" or "key". */
export const shortName = ({ rules, names }, where, seat) =>
  rules.shortNames?.[where][seat] ?? names[seat];

export const cellName = (what, name) =>
  fill(what === "bids" ? gettext("%(name)s bid") : gettext("%(name)s took"), { name });
