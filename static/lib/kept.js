// Where this phone keeps its games, and whose they are. pad/store.js says what is in them.

export const QUEUE = "scorekeeper:queue:";
export const STATE = "scorekeeper:state:2:";
export const LAST_ACCOUNT = "scorekeeper:account";

/** The account that this page was made for, or "" for a visitor. */
export const account = document.querySelector("[data-account]")?.dataset.account ?? "";

export function read(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

export const countEntries = (queue) => queue.reduce((sum, { entries }) => sum + entries.length, 0);

/** How many of a kept game's entries the server doesn't have. Beginning the game counts as one. */
export const unsentIn = (local) =>
  countEntries([...(local?.queue ?? []), ...(local?.aside ?? [])]) || Number(Boolean(local?.begin));

/** Every game's record, in the order that they were begun. */
export function keptGames() {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(QUEUE))
      .map((key) => ({ ...read(key), key, id: key.slice(QUEUE.length).split("@")[0] }))
      .sort((one, other) => (one.number ?? 0) - (other.number ?? 0));
  } catch {
    return [];
  }
}

/** Where this page's account queues for a game: elsewhere, if another's entries wait there. */
export function queueKey(game) {
  const [usual, own] = [QUEUE + game, `${QUEUE}${game}@${account}`];
  const kept = read(usual);
  const isTaken = unsentIn(kept) && !kept.begin && kept.owner && kept.owner !== account;
  return isTaken || read(own) ? own : usual;
}

/** Forget all that the server has, of the games that `which` picks. */
export function forget(which) {
  for (const game of keptGames().filter(which)) {
    if (!game.begin) localStorage.removeItem(STATE + game.id);
    if (!unsentIn(game)) localStorage.removeItem(game.key);
  }
}
