// The players in one hand. templates/games/parts/seats.html draws the same table without scripts.

import { button, h } from "../lib/dom.js";
import { resultMark, signed } from "../rules/cells.js";
import { sum } from "../rules/values.js";
import { cellName, fill, shortName } from "./words.js";

/**
 * `asked` is the cell that the keypad fills, as { what, seat }. `fixed` says which cells can't be
 * tapped to correct them. With `scoring`, each total shows what the hand adds.
 */
export function seats(game, hand, { asked, fixed = () => false, scoring = false }) {
  const scored = scoring && game.trying(hand);
  const box = (what, seat) => {
    const value = hand[what][seat];
    const classes = {
      asked: asked?.what === what && asked.seat === seat,
      made: what === "tricks" && hand.made(seat),
    };
    if (value == null && what === "tricks" && hand.trickWinners.length) {
      return h("span.box", { classes }, hand.won(seat));
    }
    if (value == null) return classes.asked && h("span.box.asked");
    if (fixed(what)) return h("span.box", { classes }, resultMark(value));
    const label = `${cellName(what, game.names[seat])} ${resultMark(value)}`;
    const attributes = { classes, "aria-label": label };
    return button(".box", ["edit", hand.number, what, seat], attributes, resultMark(value));
  };
  const row = (seat) =>
    h(
      "tr",
      { "aria-current": asked?.seat === seat && "true" },
      who(game, hand, seat),
      h("td", {}, box("bids", seat)),
      h("td", {}, box("tricks", seat)),
      h(
        "td.total",
        {},
        !scoring || !game.hands[hand.number - 1].complete ? game.totals[seat] : null,
        scoring && h("span.points", {}, signed(scored.scores(seat))),
      ),
    );
  const last =
    scoring && game.hands[hand.number - 1].complete ? gettext("Points") : gettext("Total");
  const heads = [h("span.unseen", {}, gettext("Player")), gettext("Bid"), gettext("Took"), last];
  return scrolling(
    gettext("This hand"),
    h(
      "table.seats",
      {},
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          heads.map((head) => h("th", { scope: "col" }, head)),
        ),
      ),
      h("tbody", {}, hand.order.map(row)),
      game.rules.teams && h("tfoot", {}, teamRows(hand)),
    ),
  );
}

/** What each team of two or more has bid and taken so far. */
function teamRows(hand) {
  const { teams, teamLetters } = hand.rules;
  const row = (team) => {
    const total = (what) => {
      const given = team.map((seat) => hand[what][seat]).filter(Number.isInteger);
      return h("td", {}, given.length > 0 && sum(given));
    };
    const name = fill(gettext("Team %(team)s"), { team: teamLetters[team[0]] });
    return h("tr", {}, h("th", { scope: "row" }, name), total("bids"), total("tricks"), h("td"));
  };
  return teams.filter((team, seat) => team.length > 1 && team[0] === seat).map(row);
}

/** A row's heading: the player, their team, and their part in this hand. */
export function who(game, hand, seat) {
  const team = game.rules.teamLetters[seat];
  const part = { [hand.leader]: gettext("leads"), [hand.dealer]: gettext("dealer") }[seat];
  const words = [
    team && h("span.tag.team", {}, team),
    h("bdi", {}, shortName(game, "row", seat)),
    part && h("span.tag", {}, part),
  ];
  return h("th", { scope: "row" }, h("span.who", {}, words));
}

export const scrolling = (label, ...children) =>
  h("div.seats-scroll", { tabindex: 0, role: "group", "aria-label": label }, ...children);
