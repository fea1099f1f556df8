// Keeps the night's standings current on a table's page, and opens the table's next game.

import { byId, h, show } from "../lib/dom.js";
import { queueKey, read, unsentIn } from "../lib/kept.js";
import { follow } from "../lib/live.js";

const LOOK_MS = 500;

// `latest` was the table's game when this page was made. On a pad, `game` and `round` are its own.
const { link, table, latest, game, round, greeting } = byId("night-table").dataset;
const night = document.createElement("template");
const notice = h("p.notice.greeting", {}, greeting);
let leaving = false;

function isTimeToGo() {
  const seated = Number(night.content.querySelector("[data-seated]").dataset.seated);
  const now = night.content.querySelector(`[data-table="${table}"]`)?.dataset;
  const isNext = now && "playing" in now && now.game !== latest;
  if (!game) return isNext;
  // Whatever is unsent, or was refused, is settled here first.
  if (unsentIn(read(queueKey(game)))) return false;
  const wasDrawnAgain = seated < Number(round) || (seated === Number(round) && now?.game !== game);
  return wasDrawnAgain || (isNext && byId("pad").hasAttribute("data-over"));
}

/** The pad puts its result in whenever it likes, so this runs again and again. */
function catchUp() {
  if (leaving || !night.content.childNodes.length) return;
  if (byId("night")) show(byId("night"), ...night.content.cloneNode(true).childNodes);
  leaving = isTimeToGo();
  if (leaving) location.replace(link);
}

if (greeting) {
  byId("play").before(notice);
  byId("play").addEventListener("click", ({ target }) => {
    if (target.closest("button")) notice.remove();
  });
}

follow(`${link}events/`, {
  onEvent({ html }) {
    night.innerHTML = html;
    const fresh = night.content.querySelector(`[data-game="${game}"]`)?.dataset.greeting;
    if (fresh) notice.textContent = fresh;
    catchUp();
  },
  // The pad says for itself that its link is gone.
  onGone: () => game || location.reload(),
});
setInterval(catchUp, LOOK_MS);
