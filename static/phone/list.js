// Lists this phone's games: all of them on its own page, and elsewhere those that wait to be sent.

import { byId, show } from "../lib/dom.js";
import { forget, keptGames, LAST_ACCOUNT, unsentIn } from "../lib/kept.js";

const list = byId("kept") ?? byId("unsent");
let arrived = false;

async function draw() {
  const games = keptGames().filter((game) => list.id === "kept" || unsentIn(game));
  list.hidden = list.id === "unsent" && !games.length;
  if (!list.hidden) show(list, (await import("./draw-list.js")).gamesList(games, list.dataset));
}

draw();
addEventListener("gameschanged", draw);
addEventListener("pageshow", ({ persisted }) => persisted && draw());
addEventListener("gamesent", ({ detail: trouble }) => {
  arrived ||= !trouble;
  draw();
});
// The server's own list has them now.
addEventListener("allsent", () => {
  if (arrived && ("home" in list.dataset || "noSignal" in list.dataset)) location.reload();
});

// Unsent entries outlast a log-out, for the account that made them. All else goes.
byId("log-out")?.addEventListener("submit", () => {
  forget(() => true);
  localStorage.removeItem(LAST_ACCOUNT);
});
