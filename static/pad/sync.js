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
  /** Why the last request failed: "offline", "server", or the code with which it was turned away. */
  trouble = null;
  #timer = null;
  #heard = null;
  #catchingUp = false;

  constructor(store) {
    this.store = store;
    this.url = `/games/${store.game}/pad/`;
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
    if (isDue(this.store.local)) this.#send();
    else await this.look();
  }

  /** Send all that can be sent, with no retry. */
  async drain() {
    while (isDue(this.store.local) && (await this.#send()));
    clearTimeout(this.#timer);
  }

  /** Send at once, and say whether the server answers and has everything. */
  async flush() {
    await this.#send();
    const reachable = (await this.look()) || ["unauthorized", "not-found"].includes(this.trouble);
    return Boolean(reachable) && (Boolean(this.trouble) || !this.store.local.queue.length);
  }

  async look(part = "") {
    if (this.store.isOnlyHere) return null;
    const query = new URLSearchParams({ plan: this.store.base?.planKey, part });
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
    const { queue, refusal, mode, begin } = this.store.local;
    const sent = refusal ? [] : queue.slice(0, MOST_GESTURES);
    if (!isDue(this.store.local)) return;

    const timer = setTimeout(() => {
      this.trouble ??= "offline";
      this.#send();
      this.store.onChange();
    }, PATIENCE_MS);
    this.#timer = timer;
    const reply = await this.#post({
      gestures: sent.map(({ entries }) => entries),
      mode,
      begin: begin && { ...begin, sent_at: new Date() },
    });
    if (this.#timer === timer) {
      clearTimeout(timer);
      this.#timer = reply ? null : setTimeout(() => this.#send(), RETRY_MS);
    }
    if (!reply) {
      this.store.onChange();
      return false;
    }
    this.store.change((local) => {
      const accepted = sent.slice(0, reply.accepted).map(({ id }) => id);
      if (local.begin) local.sent.push(...local.queue.filter(({ id }) => accepted.includes(id)));
      local.queue = local.queue.filter(({ id }) => !accepted.includes(id));
      delete local.turnedAway;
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
    return true;
  }

  #post(body) {
    return this.#ask(this.url, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
      body: JSON.stringify({
        ...body,
        plan: this.store.base?.planKey,
        account: this.store.local.owner,
      }),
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
    if (ours && [400, 401, 404, 409, 413].includes(response.status))
      this.#turnedAway(reply, options);
    else this.trouble = response?.status >= 400 ? "server" : "offline";
    // A stale CSRF token: looking renews it, and the next try finds whether the login has gone too.
    if (options && response?.status === 403) await fetch(this.url).catch(() => {});
    return null;
  }

  #turnedAway({ code, detail }, wasSending) {
    this.trouble = code;
    const mayBeOurs = ["unauthorized", "other-account"].includes(code);
    if (!wasSending || mayBeOurs || !this.store.local.begin) return;
    this.store.change((local) => Object.assign(local, { turnedAway: { code, detail } }));
  }
}

/** Whether there is something to send. A visitor's game waits for an account. */
export function isDue({ begin, owner, queue, refusal, aside, mode }) {
  if (begin && !owner) return false;
  return Boolean(mode || (!refusal && (queue.length || (begin && !aside.length))));
}

/** With nothing queued, the server knows best what Undo takes back: a join, say. */
export function followServer(local, base) {
  if (!base?.stamp || local.queue.length) return;
  if (!local.aside.length) for (const part of ["begin", "sent"]) delete local[part];
  const { last, plan } = base;
  if (last === undefined) return;
  // Our own labels hold the names of their time, so after a new name the server words them.
  const names = plan.names.join();
  if (!names.startsWith(local.names ?? "")) local.done = [];
  local.names = names;
  const index = local.done.findIndex(({ id }) => id === last?.id);
  if (!last || index >= 0) local.done.length = index + 1;
  else local.done.push(last);
}
