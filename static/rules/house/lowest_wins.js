export const merit = (total) => -total;
