// Where this phone keeps its games. pad/store.js says what is in them.

export const QUEUE = "scorekeeper:queue:";
export const STATE = "scorekeeper:state:2:";

export const countEntries = (queue) => queue.reduce((sum, { entries }) => sum + entries.length, 0);

/** How many of a kept game's entries the server doesn't have. */
export const unsentIn = (local) => countEntries([...(local?.queue ?? []), ...(local?.aside ?? [])]);
