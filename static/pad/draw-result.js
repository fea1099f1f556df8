// The result and the chart's tab. templates/games/table.html draws the same when there is a signal.

import { h } from "../lib/dom.js";
import { hasScores } from "../rules/explain.js";
import { totalsChart } from "./draw-chart.js";
import { keepButton } from "./draw-frame.js";
import { fill, shortName } from "./words.js";

export const chart = (game) => [totalsChart(game), standings(game)];

export function result(game, { here }, config) {
  const { sheet, local } = game;
  const page = (part, text, look) =>
    h(`a.button${look}`, { href: `${config.url}${part}/`, "data-needs-server": true }, text);
  const visitors = local.begin && !local.owner;
  const unnamed = game.rules.board && sheet.winner === null;
  const attributes = { tabindex: 0, role: "group", "aria-label": gettext("Result") };
  const again = h(
    "button.button",
    { type: "submit", "data-needs-server": true },
    gettext("Play again"),
  );
  return [
    h(
      "div.result-scroll",
      attributes,
      unnamed && page("end", gettext("Name the winner"), ".quiet"),
      standings(game),
      sheet.hands[0].complete && totalsChart(game),
    ),
    h(
      "form.actions",
      { action: `${config.url}again/` },
      visitors ? keepButton(config, here) : page("share", gettext("Share"), ".quiet"),
      again,
    ),
  ];
}

function standings(game) {
  const { sheet, totals, rules } = game;
  const places = sheet.teamPlaces;
  const scored = hasScores(sheet) || sheet.winner !== null;
  const row = (seat) => {
    const hands = sheet.hands.filter((hand) => hand.complete && hand.order.includes(seat));
    const facts = { made: hands.filter((hand) => hand.made(seat)).length, hands: hands.length };
    return h(
      "tr",
      { classes: { first: scored && places[seat] === 1 } },
      h("td", {}, places[seat]),
      h("th", { scope: "row" }, h("bdi", {}, shortName(game, "row", seat))),
      rules.bids && h("td", {}, hands.length ? fill(gettext("%(made)s of %(hands)s"), facts) : "–"),
      h("td.total", {}, totals[seat]),
    );
  };
  const unseen = (text) => h("span.unseen", {}, text);
  const heads = [
    unseen(gettext("Place")),
    unseen(gettext("Player")),
    rules.bids && gettext("Bids made"),
    gettext("Total"),
  ];
  return h(
    "table.standings",
    {},
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        heads.map((head) => head && h("th", { scope: "col" }, head)),
      ),
    ),
    h("tbody", {}, [...sheet.circle].sort((one, other) => places[one] - places[other]).map(row)),
  );
}
