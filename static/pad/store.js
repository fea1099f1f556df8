// What this phone keeps about a game. Tabs share it, so every change starts from a fresh read.
//
// A queue can outlive an update of the site: whatever was once stored under its key must stay
// readable. The server's last state is only a copy, and a newer pad may ignore it.

import { QUEUE, STATE, unsentIn } from "../lib/kept.js";

const STATES_KEPT = 8;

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
});

/** Whether one of the server's states is later than another. A new name changes only the stamp. */
export const isLater = (one, other) =>
  one.version === other.version ? one.stamp > other.stamp : one.version > other.version;

export class Store {
  #memory = new Map();
  /** False once the browser has refused to keep something: the queue then lives only in the page. */
  durable = true;

  constructor({ state, title, url }, onChange) {
    this.game = state.game;
    this.about = { title, url };
    this.onChange = onChange;
    // The page may come from a cache, and be older than what this phone has seen since.
    const kept = this.#keptState;
    if (kept && isLater(kept, state)) this.base = kept;
    else this.#keep(state);
    this.#forgetOldGames();
    addEventListener("storage", ({ key }) => {
      if (!key?.endsWith(this.game)) return;
      this.base = this.#keptState ?? this.base;
      onChange();
    });
  }

  get local() {
    return { ...blank(), ...this.#read(QUEUE + this.game) };
  }

  /** Change what is kept locally, in place. */
  change(edit) {
    const local = this.local;
    edit(local);
    this.#write(QUEUE + this.game, { ...local, ...this.about });
    this.onChange();
  }

  /** Take the server's state, unless a newer one came since it was asked for. */
  receive(state, askedAt) {
    if (isLater(this.base, state) && this.base.keptAt >= askedAt) return false;
    const plan = state.plan ?? (state.planKey === this.base.planKey && this.base.plan);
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
    try {
      return JSON.parse(this.#memory.get(key) ?? localStorage.getItem(key));
    } catch {
      return null;
    }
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

  #forgetOldGames() {
    if (this.#memory.size) return;
    const games = Object.keys(localStorage)
      .filter((key) => key.startsWith(STATE))
      .map((key) => ({ id: key.slice(STATE.length), at: this.#read(key)?.keptAt ?? 0 }))
      .sort((one, other) => other.at - one.at);
    for (const { id } of games.slice(STATES_KEPT)) {
      if (id === this.game || unsentIn(this.#read(QUEUE + id))) continue;
      localStorage.removeItem(STATE + id);
      localStorage.removeItem(QUEUE + id);
    }
  }
}
