// Starts the pad and says what each action does. docs/architecture.md follows a tap through it.

import { stayAwake } from "../lib/awake.js";
import { byId } from "../lib/dom.js";
import { follow } from "../lib/live.js";
import { draw, isFresh, placePart } from "./draw.js";
import { keepFirst } from "./draw-frame.js";
import { Editor } from "./editor.js";
import { listenForKeys, listenForTaps, noteKeys } from "./input.js";
import { leaveBy } from "./leaving.js";
import { Moves, undoing } from "./moves.js";
import { Overtaken } from "./overtaken.js";
import { choices, isUndo } from "./settle.js";
import { Store } from "./store.js";
import { followServer, Sync } from "./sync.js";

const PART_RETRY_MS = 3000;
// These are tapped one after another. Any other action brings a new screen.
const STEADY = ["count", "tap", "miss", "countExtra", "chooseExtra", "capture", "undo"];

let started = false;
const root = byId("pad");
const state = JSON.parse(byId("pad-data")?.textContent ?? "null");
const id = state?.game ?? location.pathname.split("/")[2];
const store = new Store(id, state, render);
if (!state) await (await import("./any-table.js")).fitPage(root, store);
const { extras, hasHouseKeys = extras.length } = store.base.plan;
const house = hasHouseKeys ? await import("./house.js") : null;
const config = { ...root.dataset, url: `/games/${id}/` };
const sync = new Sync(store);
const moves = new Moves(store);
const overtaken = new Overtaken(moves, () => noteKeys(root));
const view = {
  tab: tabInAddress(),
  editor: null,
  house,
  alone: null, // alone.js, once it has been needed
  full: false, // whether the phone has no room for taps that the server isn't taking
  trumpColours: null, // null while the trumps aren't being chosen
  notice: byId("notices").textContent.trim(),
};
let fetchingPart = false;
let acting = false;
let following = false;
let leaving = false;

function tabInAddress() {
  return location.pathname.split("/")[3] || "table";
}

/** Whether the phone has to do without the server. */
const isAlone = () => store.isOnlyHere || Boolean(sync.trouble);
function address(tab) {
  const table = `/${store.local.begin ? "phone" : "games"}/${id}/`;
  return tab === "table" ? table : `${table}${tab}/`;
}

const loadAlone = async () => {
  view.alone ??= await import("./alone.js").catch(() => null);
  return view.alone;
};

/** Tells guard.js. */
const screenChanged = () => dispatchEvent(new Event("screenchange"));

function render() {
  if (!started) return;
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
  view.full = isAlone() && !store.makeRoom();
  const page = { trouble: sync.trouble, durable: store.durable, isAlone: isAlone() };
  draw(game, { ...view, ...page, here: address("table") }, config);
  const part = { chart: "chart", rules: "rules", table: !game.current && "result" }[view.tab];
  if (part && !isFresh(part, game)) {
    if (isAlone() && !view.alone) loadAlone().then((loaded) => loaded && render());
    if (!store.isOnlyHere && !game.local.queue.length) fetchPart(part);
  }
  if (!following && !game.local.begin) followTheGame();
}

function followTheGame() {
  following = true;
  history.replaceState(history.state, "", address(view.tab));
  follow(`${config.url}events/`, {
    onEvent: (news) => sync.hear(news),
    onGone: () => sync.refresh(),
  });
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
  const url = address(tab);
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
    if (value !== hand.trump) moves.trump(hand, value, moves.game.rules.trumpNames[value][1]);
  },
  mode(mode) {
    open("table");
    store.change((local) => Object.assign(local, { mode }));
  },
  changeTable(entries, label) {
    open("table", null);
    moves.enter(entries, label);
  },
  say(notice) {
    view.notice = notice;
  },
  adjust(...given) {
    open("table");
    moves.adjust(...given);
  },
  async keepAsOwn() {
    if (await loadAlone()) view.notice = view.alone.keepAsOwn(store);
  },
  settle: (how, flags) => store.change((local) => choices[how](store.base, local, flags)),
  ...view.house?.actions(moves, view),
};

async function act(name, ...given) {
  view.notice = null;
  if (name !== "resume" && !view.full && isAlone() && !store.makeRoom()) {
    view.notice = gettext("That tap wasn’t taken.");
    return render();
  }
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

const standIn = async (page) => (await loadAlone())?.standIn(page, { store, moves, act });

root.addEventListener("click", async (event) => {
  const tab = event.target.closest(".tabs [data-tab]");
  const away = event.target.closest("[data-needs-server] a, :is(a, button)[data-needs-server]");
  if (!tab && !away) return;
  event.preventDefault();
  view.notice = null;
  if (tab) open(tab.dataset.tab);
  else if (view.editor?.changed) finishCorrectionFirst();
  else if (!leaving) {
    leaving = true;
    const left = await leaveBy(away, { store, sync, standIn });
    if (!left && store.isVisitors) view.notice = keepFirst(config, address("table"));
    else if (!left) needsServer();
    leaving = false;
  }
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
  view.tab = tabInAddress();
  render();
});
addEventListener("online", wake);
addEventListener("pageshow", ({ persisted }) => persisted && wake());
started = true;
store.change((local) => followServer(local, store.base));
act("resume");
wake();
stayAwake();
// With no service worker, this is the last sure chance to load it.
if (store.isOnlyHere && !navigator.serviceWorker) loadAlone();
