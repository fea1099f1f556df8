// Numbers and facts, as a sentence has them.

export const fill = (sentence, facts) => interpolate(sentence, facts, true);

/** A number for reading: with a minus sign, not a hyphen. */
export const figure = (number) => `${number}`.replace("-", "−");
