// Counting extras: a row for each player, a column for each thing that is counted.

import { button, h } from "../lib/dom.js";
import { buttonRow, confirmButton, key, keypad, numberKeys, wordKeys } from "./draw-keypad.js";
import { scrolling, who } from "./draw-seats.js";
import { plugin } from "./plugin.js";
import { fill, shortName, signed } from "./words.js";

/** Leads from the tricks to the extras, and says what they come to so far. */
export function extrasButton({ names, plan }, hand) {
  const given = hand.order
    .filter((seat) => plugin.worth(hand, seat, 0))
    .map((seat) => `${names[seat]} ${signed(plugin.worth(hand, seat, 0))}`);
  const words = given.length ? given : plan.extras.map(({ label }) => label);
  const text = fill(gettext("Extras: %(extras)s"), { extras: words.join(", ") });
  return button(".button.quiet.to-extras", ["openExtras", hand.number], {}, h("span", {}, text));
}

export function extrasPanel(game, hand, cell) {
  const scoring = !game.plan.hasBids && !hand.complete;
  const prompt = {
    title: `${game.names[cell.seat]}: ${cell.extra.label}`,
    hint: gettext("Tap how many, or another cell. A blank counts as none."),
    aside: game.plan.saboteur && button(".anyway", ["askSaboteur", true], {}, gettext("Saboteur")),
  };
  const keys = numberKeys({ cards: cell.extra.most }, "countExtra", (count) => ({
    "aria-pressed": `${hand.extras[cell.key] === count}`,
  }));
  const close = confirmButton(
    ["closeExtras"],
    scoring ? gettext("Score the hand") : gettext("Done"),
  );
  return [
    hand.announcement && h("p.announcement", {}, hand.announcement),
    counts(game, hand, cell),
    keypad(prompt, keys, buttonRow(close)),
  ];
}

export function saboteurPanel(game, hand) {
  const choice = (seat, text) => {
    const pressed = seat === (hand.notes.saboteur ?? null);
    return key(["saboteur", seat], { "data-seat": seat, "aria-pressed": `${pressed}` }, text);
  };
  const keys = hand.order.map((seat) => choice(seat, shortName(game.plan, "key", seat)));
  const prompt = { title: gettext("Who is the saboteur?"), hint: gettext("One player at most.") };
  return [counts(game, hand), keypad(prompt, wordKeys([...keys, choice(null, gettext("Nobody"))]))];
}

function counts(game, hand, asked) {
  const { extras, hasBids } = game.plan;
  const box = (seat, { name, label }) => {
    const cell = `${seat}:${name}`;
    const count = hand.extras[cell];
    const attributes = {
      classes: { asked: cell === asked?.key },
      disabled: !asked,
      "aria-label": `${game.names[seat]}: ${label} ${count ?? ""}`.trim(),
    };
    return h("td", {}, button(".box", ["chooseExtra", cell], attributes, count));
  };
  const row = (seat) =>
    h(
      "tr",
      { "aria-current": asked?.seat === seat && "true" },
      who(game, hand, seat),
      seat === hand.notes.saboteur
        ? h("td", { colspan: extras.length }, gettext("Saboteur"))
        : extras.map((extra) => box(seat, extra)),
      h(
        "td.total",
        {},
        !hasBids && !hand.complete && game.total(seat),
        h("span.points", {}, signed(plugin.worth(hand, seat, 0))),
      ),
    );
  const heads = [
    h("span.unseen", {}, gettext("Player")),
    ...extras.map(({ label, points }) => [label, h("br"), signed(points)]),
    hasBids ? gettext("Extras") : gettext("Points"),
  ].map((head) => h("th", { scope: "col" }, head));
  const table = h(
    "table.seats.extras",
    { classes: { wide: extras.length > 3 } },
    h("thead", {}, h("tr", {}, heads)),
    h("tbody", {}, hand.order.map(row)),
  );
  return scrolling(gettext("Extras"), table);
}
