// The result and the chart's tab. templates/games/table.html draws the same when there is a signal.

import { h } from "../lib/dom.js";
import { totalsChart } from "./draw-chart.js";
import { keepButton } from "./draw-frame.js";
import { scrolls, standings } from "./draw-seats.js";

export const chart = (game) => [totalsChart(game), standings(game)];

export function result(game, { here }, config) {
  const { sheet, local } = game;
  const page = (part, text, look) =>
    h(`a.button${look}`, { href: `${config.url}${part}/`, "data-needs-server": true }, text);
  const visitors = local.begin && !local.owner;
  const unnamed = game.rules.board && sheet.winner === null;
  const again = h(
    "button.button",
    { type: "submit", "data-needs-server": true },
    gettext("Play again"),
  );
  return [
    h(
      "div.result-scroll",
      scrolls(gettext("Result")),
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
