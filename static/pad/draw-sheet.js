// The sheet. templates/games/parts/sheet.html draws the same table without scripts.

import { h } from "../lib/dom.js";
import { resultMark, shortName, signed } from "./words.js";

export function sheet(game, { url, trumps }) {
  const { circle, startingPoints, hasBids, numbered } = game.plan;
  const running = [...startingPoints];
  const flagged = (hand) =>
    hand.breaksHook || hand.overZeroLimit.length > 0 || (hasBids && !hand.tricksFit);

  const cell = (hand, seat) => {
    running[seat] += hand.points(seat);
    const [bid, result, adjusted] = [hand.bids[seat], hand.tricks[seat], hand.adjusted(seat)];
    const playing = hand.order.includes(seat);
    const made = hand.made(seat);
    const added = hand.added(seat);
    let play = result == null || (made && result === bid) ? bid : `${bid}/${resultMark(result)}`;
    if (!hasBids && hand.complete && playing) play = signed(added);
    if (seat === hand.notes.saboteur) play = `${play ?? ""}†`;
    const parts = [
      h("span.play", { classes: { made } }, playing ? play : "–"),
      hand.complete && (playing || adjusted !== 0) && h("b", {}, running[seat]),
      hasBids && added !== 0 && h("small", {}, signed(added)),
      adjusted !== 0 && h("small", {}, signed(adjusted)),
    ];
    if (play == null) return h("td", {}, h("span.cell", {}, parts));
    const edit = JSON.stringify([hand.number, result == null ? "bids" : "tricks", seat]);
    const link = { href: `${url}hands/${hand.number}/`, "data-do": "edit", "data-with": edit };
    return h("td", {}, h("a.cell", link, parts));
  };
  const row = (hand) =>
    h(
      "tr",
      { classes: { now: hand === game.current } },
      h(
        "th",
        { scope: "row" },
        numbered && [h("small.number", {}, `${hand.number}.`), " "],
        hand.cards,
        hand.trump && [" ", h(`span.pip.${hand.trump}`, {}, trumps[hand.trump][0])],
        hand.multiplier > 1 && [" ", h("small", {}, `×${hand.multiplier}`)],
        flagged(hand) && [" ", h("span.flag", {}, "!")],
      ),
      circle.map((seat) => cell(hand, seat)),
    );
  const written = (hand) =>
    !game.base.fromPaper ||
    [hand.bids, hand.adjustments].some((cells) => Object.keys(cells).length);
  const unseen = (scope, text) => h("th", { scope }, h("span.unseen", {}, text));
  const names = circle.map((seat) =>
    h("th", { scope: "col" }, h("bdi", {}, shortName(game.plan, "column", seat))),
  );
  const totals = circle.map((seat) => h("td", {}, game.total(seat)));
  const legend = [
    hasBids
      ? gettext("A ring is a bid made; 3/2 is bid 3, took 2.")
      : gettext("Each cell has the hand’s points, then the total."),
    game.plan.partners,
    game.plan.saboteur && gettext("† marks the saboteur."),
    game.hands.some(flagged) && gettext("! marks a hand that was recorded anyway."),
    game.plan.latecomers,
    game.base.fromPaper && gettext("The totals were entered from paper."),
    gettext("Tap any cell to correct it."),
  ];
  return [
    h(
      "div.sheet-scroll",
      { tabindex: 0, role: "group", "aria-label": gettext("Score sheet") },
      h(
        "table.sheet",
        { classes: { stacked: circle.length > 4 } },
        h("thead", {}, h("tr", {}, unseen("col", gettext("Hand")), names)),
        h("tbody", {}, game.hands.filter(written).map(row)),
        h("tfoot", {}, h("tr", {}, unseen("row", gettext("Total")), totals)),
      ),
    ),
    !game.local.queue.length && game.base.reach && h("p.notice", {}, game.base.reach),
    h("p.help", {}, legend.filter(Boolean).join(" ")),
  ];
}
