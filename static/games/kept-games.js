// Lists the games that this phone keeps: those with unsent entries, or all when there is no signal.

import { byId, h, show } from "../lib/dom.js";
import { QUEUE, STATE, unsentIn } from "../lib/kept.js";

const games = Object.keys(localStorage)
  .filter((key) => key.startsWith(QUEUE))
  .map((key) => ({ id: key.slice(QUEUE.length), ...JSON.parse(localStorage.getItem(key)) }));
const waiting = games.filter(unsentIn);

function card(game) {
  const { id, url, title } = game;
  const names = JSON.parse(localStorage.getItem(STATE + id))?.plan.names ?? [];
  const count = unsentIn(game);
  const unsent = ngettext(
    "%(count)s entry is only on this phone.",
    "%(count)s entries are only on this phone.",
    count,
  );
  return h(
    "a.card.game-card",
    { href: url },
    h("b", {}, title),
    h("span", {}, names.join(", ")),
    count > 0 && h("small", {}, interpolate(unsent, { count }, true)),
  );
}

if (byId("kept")) {
  const opens = await Promise.all(games.map(({ url }) => caches.match(url, { ignoreVary: true })));
  show(byId("kept"), games.filter((_, index) => opens[index]).map(card));
} else if (waiting.length) {
  const warning = gettext("Some entries haven’t reached the server. Open the game to send them.");
  show(byId("unsent"), h("p.notice", { role: "alert" }, warning), waiting.map(card));
  byId("unsent").hidden = false;
}

// Unsent entries outlast a log-out, for whoever may score that game. All else goes.
byId("log-out")?.addEventListener("submit", () => {
  for (const game of games) {
    localStorage.removeItem(STATE + game.id);
    if (!unsentIn(game)) localStorage.removeItem(QUEUE + game.id);
  }
});
