// The players in one hand, and at the end. seats.html and standings.html draw the same tables
// without scripts.

import { button, byId, h } from "../lib/dom.js";
import { resultMark, signed } from "../rules/cells.js";
import { sum } from "../rules/values.js";
import { cellName, fill, shortName } from "./words.js";

export const isMe = (seat) => byId("pad").dataset.me === `${seat}`;
const unseen = (text) => h("span.unseen", {}, text);
const headRow = (heads) =>
  h(
    "thead",
    {},
    h(
      "tr",
      {},
      heads.map((head) => head && h("th", { scope: "col" }, head)),
    ),
  );
const hasScores = ({ sheet }) => sheet.paperTotals || sheet.hands.some((hand) => hand.complete);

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
  const isInPlay = hand.number === game.current?.number;
  const places = isInPlay && hasScores(game) && !game.rules.board && game.sheet.teamPlaces;
  const before = isInPlay && game.hands[hand.number - 2];
  const points = (look, value) => {
    const merit = game.rules.pass("merit", value);
    return h(`span.${look}`, { classes: { gain: merit > 0, loss: merit < 0 } }, signed(value));
  };
  const row = (seat) =>
    h(
      "tr",
      { classes: { me: isMe(seat) }, "aria-current": asked?.seat === seat && "true" },
      who(game, hand, seat, places),
      h("td", {}, box("bids", seat)),
      h("td", {}, box("tricks", seat)),
      h(
        "td.total",
        {},
        !scoring || !game.hands[hand.number - 1].complete ? game.totals[seat] : null,
        scoring
          ? points("points", scored.scores(seat))
          : before?.order?.includes(seat) && points("last", before.points(seat)),
      ),
    );
  const last =
    scoring && game.hands[hand.number - 1].complete ? gettext("Points") : gettext("Total");
  const heads = [unseen(gettext("Player")), gettext("Bid"), gettext("Took"), last];
  return scrolling(
    gettext("This hand"),
    h(
      "table.seats",
      {},
      headRow(heads),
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

const ordinal = (place) =>
  [gettext("1st"), gettext("2nd"), gettext("3rd")][place - 1] ??
  fill(gettext("%(place)sth"), { place });

/** A row's heading: the player, their team, their part in this hand and, by `places`, their rank. */
export function who(game, hand, seat, places) {
  const team = game.rules.teamLetters[seat];
  const part = { [hand.leader]: gettext("plays first"), [hand.dealer]: gettext("dealer") }[seat];
  const points = places && Math.abs(game.totals[places.indexOf(1)] - game.totals[seat]);
  const words = [
    team && h("span.tag.team", {}, team),
    h("bdi", {}, shortName(game, "row", seat)),
    isMe(seat) && unseen(gettext("you")),
    h(
      "small",
      {},
      places && h("span.rank", {}, ordinal(places[seat])),
      part && h("b", {}, part),
      points > 0 && h("span.gap", {}, fill(gettext("%(points)s behind"), { points })),
    ),
  ];
  return h("th", { scope: "row" }, h("span.who", {}, words));
}

/** The attributes of a region that scrolls, so that a keyboard can reach it. */
export const scrolls = (label) => ({ tabindex: 0, role: "group", "aria-label": label });

export const scrolling = (label, ...children) => h("div.seats-scroll", scrolls(label), ...children);

export function standings(game) {
  const { sheet, totals, rules } = game;
  const places = sheet.teamPlaces;
  const scored = hasScores(game) || sheet.winner !== null;
  const row = (seat) => {
    const hands = sheet.hands.filter((hand) => hand.complete && hand.order.includes(seat));
    const facts = { made: hands.filter((hand) => hand.made(seat)).length, hands: hands.length };
    return h(
      "tr",
      { classes: { first: scored && places[seat] === 1, me: isMe(seat) } },
      h("td", {}, places[seat]),
      h(
        "th",
        { scope: "row" },
        h("bdi", {}, shortName(game, "row", seat)),
        isMe(seat) && unseen(gettext("you")),
      ),
      rules.bids && h("td", {}, hands.length ? fill(gettext("%(made)s of %(hands)s"), facts) : "–"),
      h("td.total", {}, totals[seat]),
    );
  };
  const heads = [
    unseen(gettext("Place")),
    unseen(gettext("Player")),
    rules.bids && gettext("Bids made"),
    gettext("Total"),
  ];
  return h(
    "table.standings",
    {},
    headRow(heads),
    h("tbody", {}, [...sheet.circle].sort((one, other) => places[one] - places[other]).map(row)),
  );
}
