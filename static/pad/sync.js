// Sends the queue, in order, until the server has answered for all of it.
// scorekeeper/games/views/pad.py is the other end.

import { cancelUndone } from "./settle.js";
import { isLater } from "./store.js";

const MOST_GESTURES = 50;
const RETRY_MS = 2000;
// A slow request is given time, but another goes out beside it: sending twice does no harm.
const PATIENCE_MS = 4500;
const GIVE_UP_MS = 13000;

const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";

export class Sync {
  /** Why the last request failed: "offline", "server", "unauthorized" or "not-found". */
  trouble = null;
  #timer = null;
  #heard = null;
  #catchingUp = false;

  constructor(store, url) {
    this.store = store;
    this.url = url;
  }

  /** Send what is waiting, unless a request or a retry is under way, and catch up. */
  nudge() {
    if (!this.#timer) this.#send();
    const behind = this.#heard && isLater(this.#heard, this.store.base);
    if (behind && !this.#timer && !this.#catchingUp) this.#catchUp();
  }

  /** The live stream says how far the game has come, which shows that the server is there. */
  hear(news) {
    this.#heard = news;
    if (this.trouble) this.refresh();
    else this.nudge();
  }

  async #catchUp() {
    this.#catchingUp = true;
    const heard = this.#heard;
    if (!(await this.look())) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    else if (this.#heard === heard) this.#heard = null;
    this.#catchingUp = false;
    this.nudge();
  }

  /** Send at once, and learn what changed elsewhere. */
  async refresh() {
    const { queue, refusal } = this.store.local;
    if (queue.length && !refusal) this.#send();
    else await this.look();
  }

  /** Send at once, and say whether the server answers and has everything. */
  async flush() {
    await this.#send();
    const reachable = (await this.look()) || ["unauthorized", "not-found"].includes(this.trouble);
    return Boolean(reachable) && (Boolean(this.trouble) || !this.store.local.queue.length);
  }

  async look(part = "") {
    const query = new URLSearchParams({ plan: this.store.base.planKey, part });
    const reply = await this.#ask(`${this.url}?${query}`);
    this.store.change((local) => followServer(local, this.store.base));
    return reply;
  }

  /** Send one gesture past the empty queue, for what the pad can't show by itself. */
  async sendNow(gesture) {
    const reply = await this.#post({ gestures: [gesture.entries] });
    this.store.change((local) => followServer(local, this.store.base));
    return reply;
  }

  async #send() {
    clearTimeout(this.#timer);
    this.#timer = null;
    const { queue, refusal, mode } = this.store.local;
    const sent = refusal ? [] : queue.slice(0, MOST_GESTURES);
    if (!sent.length && !mode) return;

    const timer = setTimeout(() => {
      this.trouble ??= "offline";
      this.#send();
      this.store.onChange();
    }, PATIENCE_MS);
    this.#timer = timer;
    const reply = await this.#post({ gestures: sent.map(({ entries }) => entries), mode });
    if (this.#timer === timer) {
      clearTimeout(timer);
      this.#timer = reply ? null : setTimeout(() => this.#send(), RETRY_MS);
    }
    if (!reply) return this.store.onChange();
    this.store.change((local) => {
      const accepted = sent.slice(0, reply.accepted).map(({ id }) => id);
      local.queue = local.queue.filter(({ id }) => !accepted.includes(id));
      if (local.mode === mode) local.mode = null;
      if (local.refusal?.gesture !== local.queue[0]?.id) local.refusal = null;
      // The answer to an older request may speak of a gesture that was settled since.
      if (
        reply.refusal &&
        JSON.stringify(sent[reply.accepted]) === JSON.stringify(local.queue[0])
      ) {
        local.refusal = { ...reply.refusal, gesture: local.queue[0].id };
        cancelUndone(local);
      }
      followServer(local, this.store.base);
    });
  }

  #post(body) {
    return this.#ask(this.url, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
      body: JSON.stringify({ ...body, plan: this.store.base.planKey }),
    });
  }

  /** Return the server's reply, or null with `trouble` set. */
  async #ask(url, options) {
    const askedAt = Date.now();
    let response;
    let reply;
    try {
      response = await fetch(url, { ...options, signal: AbortSignal.timeout?.(GIVE_UP_MS) });
      reply = await response.json();
    } catch {
      // No answer, or someone else's: handled below.
    }
    const ours = reply?.game === this.store.game;
    if (ours && response.ok) {
      this.trouble = null;
      this.store.receive(reply.state, askedAt);
      return reply;
    }
    if (ours && [401, 404].includes(response.status)) this.trouble = reply.code;
    else this.trouble = response?.status >= 400 ? "server" : "offline";
    // A stale CSRF token: looking renews it, or finds that the login has gone too.
    if (options && response?.status === 403) await this.look();
    return null;
  }
}

/** With nothing queued, the server knows best what Undo takes back: a join, say. */
export function followServer(local, { last, plan }) {
  if (local.queue.length || last === undefined) return;
  // Our own labels hold the names of their time, so after a new name the server words them.
  const names = plan.names.join();
  if (!names.startsWith(local.names ?? "")) local.done = [];
  local.names = names;
  const index = local.done.findIndex(({ id }) => id === last?.id);
  if (!last || index >= 0) local.done.length = index + 1;
  else local.done.push(last);
}
