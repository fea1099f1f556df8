// Draws the whole table page from the server's last state, the queue and what is open.
// Nothing else writes to the pad's DOM.

import { byId, h, show } from "../lib/dom.js";
import { choosingTrump, correcting, settling } from "./draw-asides.js";
import { drawBanner, drawNotices, drawStatus } from "./draw-frame.js";
import { play } from "./draw-play.js";
import { scrolls, standings } from "./draw-seats.js";
import { sheet } from "./draw-sheet.js";
import { chancesCard, isFresh } from "./parts.js";
import { cardsPhrase, fill } from "./words.js";

const root = byId("pad");
let followed = "";

export function draw(game, view, config) {
  const { tab, editor, trouble } = view;
  const { queue, refusal } = game.local;
  const number = refusal ? queue[0].cells[0]?.[0] : editor?.original.number;
  const hand = game.hands[number - 1] ?? game.current;

  root.dataset.tab = tab;
  root.toggleAttribute("data-over", !hand);
  for (const link of root.querySelectorAll(".tabs [data-tab]")) {
    link.ariaCurrent = link.dataset.tab === tab ? "page" : null;
  }
  show(root.querySelector(".tabs a"), game.current ? gettext("Table") : gettext("Result"));
  const own = view.isAlone ? view.alone : null;
  drawBanner(game, hand, Boolean(editor), own);
  drawStatus(game, trouble, editor);
  drawNotices(game.local, view, config);

  const standIn = (part, wanted) => {
    if (!wanted || !own || isFresh(part, game)) return false;
    show(byId(part), own[part](game, view, config));
    byId(part).dataset.stamp = "";
    return true;
  };
  const over = !hand && !refusal;
  const resultIsIn = standIn("result", over) || (over && isFresh("result", game));
  byId("result").hidden = !resultIsIn;
  show(byId("play"), resultIsIn ? [] : tablePanel(game, hand, view));
  if (byId("sheet").offsetParent) show(byId("sheet"), sheet(game, config));
  standIn("rules", tab === "rules");
  byId("chart-behind").hidden =
    standIn("chart", tab === "chart") || !trouble || isFresh("chart", game);
  if (tab === "more") drawMore(game);
  followTheTurn(tab);
}

function tablePanel(game, hand, view) {
  const { editor, trumpColours } = view;
  if (game.local.refusal) return settling(game);
  // The result begins with this same table, so nothing moves when the rest arrives.
  if (!hand) return h("div.result-scroll", scrolls(gettext("Result")), standings(game));
  if (trumpColours !== null) return choosingTrump(game, hand, trumpColours);
  const usual = () => (editor ? correcting(game, editor) : withChances(play(game), game, view));
  return view.house?.panel(game, hand, view, usual) ?? usual();
}

/** They go under the players, where they take no room from a row or a key. */
function withChances(parts, game, { isAlone }) {
  const card = !isAlone && chancesCard(game);
  if (card) parts.find((part) => part?.matches?.(".seats-scroll")).append(card);
  return parts;
}

function drawMore(game) {
  byId("modes").hidden = !game.current || !game.rules.bids;
  root.querySelector(`[name=mode][value=${game.tableMode}]`).checked = true;
  root.querySelector("[data-while-playing]").hidden = !game.current;

  const hands = game.hands.slice(0, game.sheet.reached).map(({ number, cards }) => {
    const facts = { hand: number, cards: cardsPhrase(cards) };
    const label = fill(gettext("Hand %(hand)s: %(cards)s"), facts);
    return h("option", { value: number, selected: number === game.sheet.reached }, label);
  });
  const players = game.sheet.circle.map((seat) => {
    const radio = h("input", { type: "radio", name: "seat", value: seat, required: true });
    return h("label.chip", {}, radio, h("span", {}, game.names[seat]));
  });
  show(byId("id_hand"), hands);
  show(byId("id_seat"), players);
}

/** Bring the player whose turn it is into view, once, so that the scorer can still scroll. */
function followTheTurn(tab) {
  const row = root.querySelector(tab === "sheet" ? ".sheet .now" : ".seats [aria-current]");
  const turn = `${tab}:${row?.textContent}`;
  if (turn !== followed) row?.scrollIntoView({ block: tab === "sheet" ? "center" : "nearest" });
  followed = turn;
}
