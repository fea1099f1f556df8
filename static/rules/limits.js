// How large a game can be.

export const FEWEST_PLAYERS = 2;
export const MOST_PLAYERS = 12;
export const MOST_HANDS = 100;
export const MOST_CARDS = 40;
export const MOST_POINTS = 100000;
