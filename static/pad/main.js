// Starts the pad and says what each action does. docs/architecture.md follows a tap through it.

import { stayAwake } from "../lib/awake.js";
import { byId } from "../lib/dom.js";
import { follow } from "../lib/live.js";
import { draw, isFresh, placePart } from "./draw.js";
import { Editor } from "./editor.js";
import { listenForKeys, listenForTaps } from "./input.js";
import { Moves, undoing } from "./moves.js";
import { Overtaken } from "./overtaken.js";
import { choices, isUndo } from "./settle.js";
import { Store } from "./store.js";
import { followServer, Sync } from "./sync.js";

const PART_RETRY_MS = 3000;
// These are tapped one after another. Any other action brings a new screen.
const STEADY = ["count", "tap", "miss", "countExtra", "chooseExtra", "undo"];

const root = byId("pad");
const config = JSON.parse(byId("pad-data").textContent);
const extras = config.state.plan.extras.length ? await import("./extras.js") : null;
const store = new Store(config, render);
const sync = new Sync(store, `${config.url}pad/`);
const moves = new Moves(store);
const overtaken = new Overtaken(moves);
const view = {
  tab: root.dataset.tab,
  editor: null,
  extras,
  trumpColours: null, // null while the trumps aren't being chosen
  notice: byId("notices").textContent.trim(),
};
let fetchingPart = false;
let acting = false;

/** Tells guard.js. */
const screenChanged = () => dispatchEvent(new Event("screenchange"));

function render() {
  const { refusal, queue } = store.local;
  if (refusal && isUndo(queue[0])) {
    // Nothing is lost when an undo is refused, so there is nothing to settle.
    view.notice = refusal.detail;
    store.change((local) => choices.drop(store.base, local));
    return;
  }
  const { game } = moves;
  const keypadShows = view.tab === "table" && !view.editor && view.trumpColours === null;
  overtaken.see(keypadShows ? game : null, acting);
  sync.nudge();
  draw(game, { ...view, trouble: sync.trouble, durable: store.durable }, config);
  const part = { chart: "chart", rules: "rules", table: !game.current && "result" }[view.tab];
  if (part && !game.local.queue.length && !isFresh(part, game)) fetchPart(part);
}

async function fetchPart(part) {
  if (fetchingPart) return;
  fetchingPart = true;
  const reply = await sync.look(part);
  if (reply) placePart(part, reply);
  else await new Promise((resolve) => setTimeout(resolve, PART_RETRY_MS));
  if (reply && part === "result") screenChanged();
  fetchingPart = false;
  render();
}

/** Show a tab. A correction that has been begun waits on the table until it is saved or cancelled. */
function open(tab, editor = view.editor?.changed ? view.editor : null) {
  const url = tab === "table" ? config.url : `${config.url}${tab}/`;
  // One step of history, so that Back leads from any tab to the table.
  if (view.tab === "table" && tab !== "table" && !history.state) history.pushState(true, "", url);
  else history.replaceState(history.state, "", url);
  Object.assign(view, { tab, editor, trumpColours: null });
}

function finishCorrectionFirst() {
  open("table");
  view.notice = gettext("Save or cancel this correction first.");
}

function needsServer() {
  view.notice = gettext("That needs the server, which isn’t answering. You can go on scoring.");
}

const actions = {
  count: (value, force) => moves.answer("count", value, force),
  tap: (seat) => moves.answer("tap", seat),
  confirm: (force) => moves.answer("confirm", force),
  resume: () => moves.sendKeptTricks(),
  miss: (seat) => moves.miss(seat),
  async undo() {
    const unknown = moves.undo();
    if (!unknown) return;
    const reply = !store.local.queue.length && (await sync.sendNow(undoing(unknown)));
    if (!reply) needsServer();
    else view.notice = reply.refusal?.detail;
    // The turn has moved, but not behind the scorer's back.
    overtaken.see(null);
  },
  edit(number, what, seat) {
    if (view.editor?.original.number === number) {
      view.editor.choose(what, seat);
      open("table", view.editor);
    } else if (view.editor?.changed) finishCorrectionFirst();
    else open("table", new Editor(moves.game, number, what, seat));
  },
  set: (value) => view.editor.set(value),
  balance: (seat) => view.editor.balance(seat),
  save(force) {
    const { editor } = view;
    open("table", null);
    moves.queue(editor.gesture(force));
  },
  cancel: () => open("table", null),
  pickTrump(colours) {
    open("table", view.editor);
    view.trumpColours = colours;
  },
  trump(value) {
    const { hands, current } = moves.game;
    const hand = view.editor ? hands[view.editor.original.number - 1] : current;
    open("table");
    if (value !== hand.trump) moves.trump(hand, value, config.trumps[value][1]);
  },
  mode(mode) {
    open("table");
    store.change((local) => Object.assign(local, { mode }));
  },
  adjust(...given) {
    open("table");
    moves.adjust(...given);
  },
  settle: (how, flags) => store.change((local) => choices[how](store.base, local, flags)),
  ...view.extras?.actions(moves, view),
};

async function act(name, ...given) {
  view.notice = null;
  acting = true;
  const done = actions[name](...given);
  render();
  acting = false;
  if (!STEADY.includes(name)) screenChanged();
  if (done instanceof Promise) await done.then(render);
}

listenForKeys(root);
listenForTaps(root, act, (...tap) => {
  const answered = overtaken.take(...tap);
  // This phone's finger may come down twice as well.
  if (answered && !STEADY.includes(answered.action)) screenChanged();
  return Boolean(answered);
});

root.addEventListener("click", async (event) => {
  const tab = event.target.closest(".tabs [data-tab]");
  const away = event.target.closest("[data-needs-server] a, a[data-needs-server]");
  if (!tab && !away) return;
  event.preventDefault();
  view.notice = null;
  if (tab) open(tab.dataset.tab);
  else if (view.editor?.changed) finishCorrectionFirst();
  // Without the server, leaving would swap a working pad for the browser's error page.
  else if (await sync.flush()) location.assign(away.href);
  else needsServer();
  render();
});

root.addEventListener("change", ({ target }) => {
  if (target.name === "mode") act("mode", target.value);
});

root.querySelector("[data-queued]").addEventListener("submit", (event) => {
  event.preventDefault();
  const { hand, seat, sign, points, note } = Object.fromEntries(new FormData(event.target));
  event.target.reset();
  byId("adjust").open = false;
  act("adjust", Number(hand), Number(seat), sign * points, note);
});

function wake() {
  if (!document.hidden) sync.refresh();
}

document.addEventListener("visibilitychange", wake);
addEventListener("popstate", () => {
  view.tab = location.pathname.slice(config.url.length, -1) || "table";
  render();
});
addEventListener("online", wake);
addEventListener("pageshow", ({ persisted }) => persisted && wake());
store.change((local) => followServer(local, store.base));
act("resume");
wake();
stayAwake();
follow(`${config.url}events/`, {
  onEvent: (news) => sync.hear(news),
  onGone: () => sync.refresh(),
});
