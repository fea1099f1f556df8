// What stays in view on every tab: the banner above, and Undo and the queue's state below.

import { button, byId, h, show } from "../lib/dom.js";
import { unsentIn } from "../lib/kept.js";
import { cardsPhrase, fill } from "./words.js";

/** `hand` is the one in view, if any. `alone` has the words that the server isn't there to give. */
export function drawBanner(game, hand, correcting, alone) {
  const { trumpNames: trumps, suits } = game.rules;
  if (!hand) {
    const said = game.local.queue.length ? alone?.resultHeadline(game.sheet) : game.base.headline;
    show(byId("heading"), h("h1", {}, said ?? gettext("Game over")), h("p", {}, game.base.title));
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
  show(byId("trump"), button(look, ["pickTrump", Array.isArray(suits)], {}, pip, name));
  show(
    byId("ladder"),
    ladder(
      game.hands.map(({ cards }) => cards),
      hand.number,
    ),
  );
}

export function ladder(sizes, current) {
  const top = Math.max(...sizes);
  const bars = sizes.map((cards, index) => {
    const number = index + 1;
    const height = 4 + Math.floor((16 * cards) / top);
    const classes = { now: number === current, done: number < current };
    return h("rect", { x: 10 * number - 10, y: 20 - height, width: 9, height, rx: 1, classes });
  });
  const viewBox = `0 0 ${10 * sizes.length - 1} 20`;
  return h("svg.ladder", { viewBox, preserveAspectRatio: "none", "aria-hidden": "true" }, bars);
}

export function drawStatus(game, trouble, editor) {
  const label = undoLabel(game);
  const disabled = !label || Boolean(editor || game.local.refusal);
  const count = unsentIn(game.local);
  const classes = { waiting: editor?.changed || (count > 0 && (trouble || game.local.refusal)) };
  let state = queueState(count, trouble);
  if (!count && game.taps.length) state = gettext("Hand not scored yet");
  if (game.local.begin && !game.local.owner) state = gettext("Only on this phone");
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

const backTo = (url, here) => `${url}?next=${here}`;

export const keepButton = ({ signUp }, here) =>
  h("a.button.quiet", { href: backTo(signUp, here) }, gettext("Keep this game"));

export const keepFirst = (config, here) => [
  gettext("That needs the game in an account."),
  keepButton(config, here),
];

export function drawNotices(local, { trouble, durable, notice, full, here }, config) {
  const offer = (...parts) => h("div.notice.aside", {}, parts);
  const login = h("a", { href: backTo(config.login, here) }, gettext("Log in"));
  const troubles = {
    unauthorized: [gettext("You are logged out. Entries stay on this phone."), " ", login],
    "other-account": gettext("Another account began this game. It is sent when that one logs in."),
    "not-found":
      !local.begin &&
      gettext("The server no longer lets this phone score this game. New entries stay here."),
  };
  const fragile = gettext(
    "This browser can’t store entries. Keep this page open until they’re saved.",
  );
  const noRoom = gettext(
    "This phone’s storage is full. Free some space: more taps last only while this page is open.",
  );
  const leagueGone = gettext("Its league is gone, or no longer takes this game.");
  const { turnedAway, begin, aside, queue } = local;
  show(
    byId("notices"),
    notice && (Array.isArray(notice) ? offer(...notice) : h("p.notice", {}, notice)),
    aside.length > 0 &&
      offer(
        gettext("Some entries are set aside."),
        button(".button.quiet", ["settle", "takeUp"], {}, gettext("Send them")),
      ),
    turnedAway &&
      begin &&
      offer(
        ["invalid", "too-large"].includes(turnedAway.code) ? turnedAway.detail : leagueGone,
        button(".button.quiet", ["keepAsOwn"], {}, gettext("Keep it with your own games")),
      ),
    troubles[trouble] && h("p.notice", {}, troubles[trouble]),
    !durable && trouble && queue.length > 0
      ? h("p.notice", {}, fragile)
      : full && h("p.notice.error", { role: "alert" }, noRoom),
  );
}
