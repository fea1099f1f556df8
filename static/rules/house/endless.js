export const handsAtOnce = (rules) => rules.sizes.length;

export const wantsMore = () => true;

export const sizeOf = ({ rules }, number) => rules.sizeOf(number);
