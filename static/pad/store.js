// What this phone keeps about a game. Tabs share it, so every change starts from a fresh read.
//
// A queue can outlive an update of the site: whatever was once stored under its key must stay
// readable. The server's last state is only a copy, and a newer pad may ignore it.

import { account, forget, keptGames, QUEUE, queueKey, read, STATE, unsentIn } from "../lib/kept.js";

const STATES_KEPT = 20;
const ROOM = "scorekeeper:room";
// Enough for a few taps more.
const ROOM_WANTED = 4000;

const blank = () => ({
  format: 1,
  queue: [], // gestures that the server hasn't acknowledged, oldest first
  refusal: null, // why the server refused the first of them
  aside: [], // refused gestures that wait while the scorer mends the sheet
  done: [], // gestures that Undo can take back, latest last
  names: null, // the players' names that their labels were written with
  taps: {}, // who missed, by hand, until the hand is scored
  tappedAfter: null, // the gesture that came before the latest of those taps
  mode: null, // a way to enter results that the server hasn't been told
  // owner: the account that queued these, "" for a visitor or guest, and none for release 0.1.0
  // A game that began here has these too, until the server has all of it:
  // begin: what starts it on the server; number: its place among this phone's games
  // follows: the game whose "Play again" began it; leagueName: where it is going
  // sent: the gestures that were acknowledged; turnedAway: why the server won't take the game
});

/** Whether one of the server's states is later than another. A new name changes only the stamp. */
export const isLater = (one, other) =>
  one.version === other.version ? one.stamp > other.stamp : one.version > other.version;

export class Store {
  #memory = new Map();
  /** False once the browser has refused to keep something: the queue then lives only in the page. */
  durable = true;

  /** `state` is the page's own, if it has one. With none on the phone either, `base` is null. */
  constructor(game, state, onChange, key = queueKey(game)) {
    Object.assign(this, { game, key, onChange });
    // The page may come from a cache, and be older than what this phone has seen since.
    this.base = this.#keptState;
    if (state && !(this.base && isLater(this.base, state))) this.#keep(state);
    this.#forgetOldGames(STATES_KEPT);
    addEventListener("storage", ({ key: changed }) => {
      if (!changed?.includes(game)) return;
      // Another tab has deleted a game that only this phone had.
      if (this.isOnlyHere && !this.#keptState) return location.reload();
      this.base = this.#keptState ?? this.base;
      onChange();
    });
  }

  get local() {
    return { ...blank(), ...this.#read(this.key) };
  }

  /** Whether the game began here, and the server has yet to say that it knows of it. */
  get isOnlyHere() {
    return this.base?.stamp === 0;
  }

  /** Whether the game waits for an account. */
  get isVisitors() {
    const { begin, owner } = this.local;
    return Boolean(begin) && !owner;
  }

  /** Whether more taps can be kept. What the server has already is given up for them. */
  makeRoom() {
    if (hasRoom()) return true;
    this.#forgetOldGames(0);
    return hasRoom();
  }

  /** Change what is kept locally, in place. */
  change(edit) {
    const local = this.local;
    if (!unsentIn(local) || (local.begin && !local.owner)) local.owner = account;
    edit(local);
    this.#write(this.key, { ...local, title: this.base?.title ?? local.title });
    this.onChange();
  }

  /** Take the server's state, unless a newer one came since it was asked for. */
  receive(state, askedAt) {
    if (this.base && isLater(this.base, state) && this.base.keptAt >= askedAt) return false;
    const plan = state.plan ?? (state.planKey === this.base?.planKey && this.base.plan);
    if (plan) this.#keep({ ...state, plan });
    return Boolean(plan);
  }

  /** The state that this phone has, unless it is one from which an older pad scored. */
  get #keptState() {
    const kept = this.#read(STATE + this.game);
    return kept?.plan.formulas ? kept : null;
  }

  #keep(state) {
    this.base = { ...state, keptAt: Date.now() };
    this.#write(STATE + this.game, this.base);
  }

  #read(key) {
    return this.#memory.has(key) ? JSON.parse(this.#memory.get(key)) : read(key);
  }

  #write(key, value) {
    const text = JSON.stringify(value);
    try {
      localStorage.setItem(key, text);
      this.#memory.delete(key);
    } catch {
      this.#memory.set(key, text);
      if (key.startsWith(QUEUE)) this.durable = false;
    }
  }

  #forgetOldGames(most) {
    const games = keptGames().filter((game) => game.id !== this.game && !unsentIn(game));
    if (games.length <= most) return;
    const keptAt = Object.fromEntries(games.map(({ id }) => [id, read(STATE + id)?.keptAt ?? 0]));
    const old = games.sort((one, other) => keptAt[other.id] - keptAt[one.id]).slice(most);
    forget(({ key }) => old.some((game) => game.key === key));
  }
}

function hasRoom() {
  try {
    localStorage.setItem(ROOM, "-".repeat(ROOM_WANTED));
    localStorage.removeItem(ROOM);
    return true;
  } catch {
    return false;
  }
}
