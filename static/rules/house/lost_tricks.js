export const mayBeLost = ({ rules }) => rules.lostTricks;
