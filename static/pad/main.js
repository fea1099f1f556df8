// Starts the pad and joins its parts up. docs/architecture.md follows a tap through it.

import { stayAwake } from "../lib/awake.js";
import { byId } from "../lib/dom.js";
import { follow } from "../lib/live.js";
import { actionsOf, needsServer, STEADY } from "./actions.js";
import { draw } from "./draw.js";
import { keepFirst } from "./draw-frame.js";
import { listenForKeys, listenForTaps, noteKeys } from "./input.js";
import { leaveBy } from "./leaving.js";
import { Moves } from "./moves.js";
import { followTheRules } from "./new-rules.js";
import { Overtaken } from "./overtaken.js";
import { fetchPart, isFresh, keepChances } from "./parts.js";
import { choices, isUndo } from "./settle.js";
import { Store } from "./store.js";
import { followServer, Sync } from "./sync.js";
import { tabInAddress, tabsOf } from "./tabs.js";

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
const tabs = tabsOf(store, view);
const checkRules = followTheRules(store, view);
let acting = false;
let following = false;
let leaving = false;

/** Whether the phone has to do without the server. */
const isAlone = () => store.isOnlyHere || Boolean(sync.trouble);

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
  draw(game, { ...view, ...page, here: tabs.address("table") }, config);
  const part = { chart: "chart", rules: "rules", table: game.current ? "chances" : "result" }[
    view.tab
  ];
  if (part && !isFresh(part, game)) bringUpToDate(part, game);
  if (!isAlone()) checkRules();
  if (!following && !game.local.begin) followTheGame();
}

function bringUpToDate(part, game) {
  const thenRender = (changed) => changed && render();
  if (isAlone() && !view.alone && part !== "chances") loadAlone().then(thenRender);
  if (!store.isOnlyHere && !game.local.queue.length) fetchPart(part, sync, moves).then(thenRender);
}

function followTheGame() {
  following = true;
  history.replaceState(history.state, "", tabs.address(view.tab));
  follow(`${config.url}events/`, {
    onEvent: (news) => sync.hear(news),
    onGone: () => sync.refresh(),
  });
}

const actions = actionsOf({ store, sync, moves, overtaken, view, tabs, loadAlone });

async function act(name, ...given) {
  if (name !== "resume") view.notice = null;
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
  if (tab) tabs.open(tab.dataset.tab);
  else if (view.editor?.changed) tabs.finishCorrectionFirst();
  else if (!leaving) {
    leaving = true;
    const left = await leaveBy(away, { store, sync, standIn });
    if (!left && store.isVisitors) view.notice = keepFirst(config, tabs.address("table"));
    else if (!left) view.notice = needsServer();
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
if (state?.stamp === store.base.stamp && !store.local.queue.length) keepChances(moves.game);
started = true;
store.change((local) => followServer(local, store.base));
act("resume");
wake();
stayAwake();
// With no service worker, this is the last sure chance to load it.
if (store.isOnlyHere && !navigator.serviceWorker) loadAlone();
