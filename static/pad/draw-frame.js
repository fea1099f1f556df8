// What stays in view on every tab: the banner above, and Undo and the queue's state below.

import { button, byId, h, show } from "../lib/dom.js";
import { unsentIn } from "../lib/kept.js";
import { cardsPhrase, fill } from "./words.js";

/** `hand` is the one in view, if any. */
export function drawBanner(game, hand, { title, trumps, colours }, correcting) {
  if (!hand) {
    const headline = game.local.queue.length ? null : game.base.headline;
    show(
      byId("heading"),
      h("h1", {}, headline ?? gettext("Game over")),
      h("p", {}, game.base.title ?? title),
    );
    show(byId("trump"));
    show(byId("ladder"));
    return;
  }
  let where = gettext("Hand %(number)s of %(hands)s");
  if (game.rules.endless) where = gettext("Hand %(number)s");
  if (correcting && game.rules.endless) where = gettext("Correcting hand %(number)s");
  else if (correcting) where = gettext("Correcting hand %(number)s of %(hands)s");
  else if (game.rules.target !== null) where += ` · ${gettext("target %(target)s")}`;
  const facts = { number: hand.number, hands: game.hands.length, target: game.rules.target };
  show(byId("heading"), h("h1", {}, cardsPhrase(hand.cards)), h("p", {}, fill(where, facts)));

  const [symbol, name] = trumps[hand.trump] ?? ["", gettext("Trumps?")];
  // A longer symbol is only the name's first letters.
  const pip = symbol.length === 1 && h("span.pip", {}, symbol);
  const look = `.trump.${hand.trump ?? "unknown"}`;
  show(byId("trump"), button(look, ["pickTrump", Boolean(colours)], {}, pip, name));
  show(byId("ladder"), ladder(game.hands, hand.number));
}

function ladder(hands, current) {
  const top = Math.max(...hands.map(({ cards }) => cards));
  const bars = hands.map(({ cards, number }) => {
    const height = 4 + Math.floor((16 * cards) / top);
    const classes = { now: number === current, done: number < current };
    return h("rect", { x: 10 * number - 10, y: 20 - height, width: 9, height, rx: 1, classes });
  });
  const viewBox = `0 0 ${10 * hands.length - 1} 20`;
  return h("svg.ladder", { viewBox, preserveAspectRatio: "none", "aria-hidden": "true" }, bars);
}

export function drawStatus(game, trouble, editor) {
  const label = undoLabel(game);
  const disabled = !label || Boolean(editor || game.local.refusal);
  const count = unsentIn(game.local);
  const classes = { waiting: editor?.changed || (count > 0 && (trouble || game.local.refusal)) };
  let state = queueState(count, trouble);
  if (!count && game.taps.length) state = gettext("Hand not scored yet");
  if (editor?.changed) state = gettext("Correction not saved yet");
  show(
    byId("status"),
    button(".undo", ["undo"], { disabled, "data-key": "undo" }, label ?? gettext("Undo")),
    h("span.saved", { classes, "data-unsent": count }, state),
  );
}

function undoLabel({ taps, tappedLast, names, local }) {
  if (!tappedLast) return local.done.at(-1)?.label;
  return fill(gettext("Undo %(name)s’s miss"), { name: names[taps.at(-1)] });
}

function queueState(count, trouble) {
  if (!count) return `✓ ${gettext("Saved")}`;
  const only = ngettext("%(count)s only on this phone", "%(count)s only on this phone", count);
  const why = { offline: gettext("No signal"), server: gettext("Server trouble") }[trouble];
  return [why && [why, h("br")], fill(only, { count })];
}

export function drawNotices({ trouble, durable, notice, unsent, aside }, { url, loginUrl }) {
  const login = h("a", { href: `${loginUrl}?next=${url}` }, gettext("Log in"));
  const gone = gettext(
    "The server no longer lets this phone score this game. New entries stay here.",
  );
  const fragile = gettext(
    "This browser can’t store entries. Keep this page open until they’re saved.",
  );
  show(
    byId("notices"),
    notice && h("p.notice", {}, notice),
    aside &&
      h(
        "div.notice.aside",
        {},
        gettext("Some entries are set aside."),
        button(".button.quiet", ["settle", "takeUp"], {}, gettext("Send them")),
      ),
    trouble === "unauthorized" &&
      h("p.notice", {}, gettext("You are logged out. Entries stay on this phone."), " ", login),
    trouble === "not-found" && h("p.notice", {}, gone),
    !durable && trouble && unsent && h("p.notice", {}, fragile),
  );
}
