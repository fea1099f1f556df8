// Counting extras: a row for each player, a column for each thing that is counted.

import { button, h } from "../lib/dom.js";
import { signed } from "../rules/cells.js";
import { buttonRow, confirmButton, key, keypad, numberKeys, wordKeys } from "./draw-keypad.js";
import { scrolling, who } from "./draw-seats.js";
import { fill, shortName } from "./words.js";

/** What a seat's extras come to, without what the hands before add. A bid may yet be made. */
function counted(hand, seat) {
  const isOpen = hand.rules.bids && !hand.contract(seat);
  return hand.with({ streaks: {}, made: () => isOpen || hand.made(seat) }).added(seat);
}

/** Leads from the tricks to the extras, and says what they come to so far. */
export function extrasButton({ names, rules }, hand) {
  const given = hand.order
    .filter((seat) => counted(hand, seat))
    .map((seat) => `${names[seat]} ${signed(counted(hand, seat))}`);
  const words = given.length ? given : rules.extras.map(({ label }) => label);
  const text = fill(gettext("Extras: %(extras)s"), { extras: words.join(", ") });
  return button(".button.quiet.to-extras", ["openExtras", hand.number], {}, h("span", {}, text));
}

export function extrasPanel(game, hand, cell, room) {
  const scoring = !game.rules.bids && !hand.complete;
  const prompt = {
    title: `${game.names[cell.seat]}: ${cell.extra.label}`,
    hint: gettext("Tap how many, or another cell. A blank counts as none."),
    aside: game.rules.roles.map(({ name, title }) =>
      button(".anyway", ["askRole", name], {}, title),
    ),
  };
  const keys = numberKeys({ cards: cell.extra.most }, "countExtra", (count) => ({
    "aria-pressed": `${hand.extras[cell.key] === count}`,
    disabled: count > room,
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

export function rolePanel(game, hand, role) {
  const choice = (seat, text) => {
    const pressed = seat === (hand.notes[role.name] ?? null);
    return key(["giveRole", seat], { "data-seat": seat, "aria-pressed": `${pressed}` }, text);
  };
  const keys = hand.order.map((seat) => choice(seat, shortName(game, "key", seat)));
  const prompt = { title: role.question, hint: gettext("One player at most.") };
  return [counts(game, hand), keypad(prompt, wordKeys([...keys, choice(null, gettext("Nobody"))]))];
}

function counts(game, hand, asked) {
  const { extras, bids: hasBids } = game.rules;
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
      hand.roleOf(seat)
        ? h("td", { colspan: extras.length }, hand.roleOf(seat).title)
        : extras.map((extra) => box(seat, extra)),
      h(
        "td.total",
        {},
        !hasBids && !hand.complete && game.totals[seat],
        h("span.points", {}, signed(counted(hand, seat))),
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
