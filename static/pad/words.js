// Small helpers around Django's gettext, ngettext and interpolate, which words.js defines.

export const fill = (sentence, facts) => interpolate(sentence, facts, true);

export const signed = (points) => (points >= 0 ? `+${points}` : `${points}`.replace("-", "−"));

export const cardsPhrase = (cards) =>
  fill(ngettext("%(cards)s card", "%(cards)s cards", cards), { cards });

export const resultMark = (result) => (result === "missed" ? "✗" : result);

/** A name as it fits a "column", "row" or "key". A plan kept by an older pad has no short ones. */
export const shortName = (plan, where, seat) => (plan.shortNames?.[where] ?? plan.names)[seat];

export const cellName = (what, name) =>
  fill(what === "bids" ? gettext("%(name)s bid") : gettext("%(name)s took"), { name });
