// What takes the keypad's place for a moment: a correction, the trumps, or a refusal to settle.

import { button, h } from "../lib/dom.js";
import { countEntries } from "../lib/kept.js";
import { resultMark, signed } from "../rules/cells.js";
import { MISSED } from "../rules/hand.js";
import {
  buttonRow,
  confirmButton,
  key,
  keypad,
  numberKeys,
  quietButton,
  tricksProblem,
  wordKeys,
} from "./draw-keypad.js";
import { scrolling, seats } from "./draw-seats.js";
import { clash } from "./settle.js";
import { cellName, fill, shortName } from "./words.js";

export function correcting(game, editor) {
  const { hand, what, seat, broken } = editor;
  const prompt = {
    title: cellName(what, game.names[seat]),
    hint: gettext("Tap the right number, or another cell."),
  };
  if (hand.adjusted(seat)) {
    const given = gettext("Also %(points)s in this hand, which History can undo.");
    prompt.hint += ` ${fill(given, { points: signed(hand.adjusted(seat)) })}`;
  }
  if (broken) prompt.hint = broken.detail || tricksProblem(hand);

  const missed = what === "tricks" && hand.complete && game.rules.takesMissed;
  const pressed = (value) => ({ "aria-pressed": `${hand[what][seat] === value}` });
  let keys = numberKeys(
    hand,
    "set",
    pressed,
    missed && key(["set", MISSED], pressed(MISSED), "✗", gettext("missed")),
  );
  if (
    editor.balancing &&
    broken?.code === "tricks-total" &&
    hand.complete &&
    !hand.missers.length
  ) {
    const short = hand.tricksLeft > 0;
    prompt.title = short ? gettext("Who took one more?") : gettext("Who took one fewer?");
    keys = wordKeys(
      hand.order
        .filter((other) => other !== seat && (short || hand.tricks[other] > 0))
        .map((other) =>
          key(["balance", other], { "data-seat": other }, shortName(game, "key", other)),
        ),
    );
  }
  const save = broken
    ? quietButton(["save", true], gettext("Record anyway"))
    : confirmButton(["save", false], gettext("Save"), !editor.changed);
  return [
    seats(game, hand, { asked: editor, scoring: hand.complete }),
    keypad(prompt, keys, buttonRow(quietButton(["cancel"], gettext("Cancel")), save)),
  ];
}

export const trumpMatters = ({ bids, trumpMultipliers = {} }) =>
  bids && Object.keys(trumpMultipliers).length > 0;

export function choosingTrump(game, hand, colours) {
  const { trumpNames: trumps, suits, trumpMultipliers: times } = game.rules;
  const matters = trumpMatters(game.rules);
  const inPack = Array.isArray(suits) ? suits : null;
  const all = Object.keys(trumps);
  const shown = colours ? [...(inPack ?? all.slice(5)), "none"] : all.slice(0, 5);
  const keys = shown.map((trump) => {
    const [symbol, name] = trumps[trump];
    const pip = symbol.length === 1 && h(`span.pip.${trump}`, {}, `${symbol} `);
    const look = { "aria-pressed": `${trump === hand.trump}` };
    return key(["trump", trump], look, [pip, name], times?.[trump] && `× ${times[trump]}`);
  });
  const other = colours ? gettext("Suits") : gettext("Colours");
  const prompt = {
    title: gettext("Trumps"),
    hint: matters ? gettext("The points depend on them.") : gettext("Noting them is optional."),
    aside: button(".anyway", ["pickTrump", !colours], {}, other),
  };
  const cancel = (hand.trump || !matters) && key(["pickTrump", null], {}, gettext("Cancel"));
  return [seats(game, hand, { fixed: () => true }), keypad(prompt, wordKeys([...keys, cancel]))];
}

export function settling(game) {
  const { refusal, queue } = game.local;
  const found = clash(game.base, game.local);
  const count = countEntries(queue);
  const waiting = ngettext(
    "%(count)s entry waits on this phone.",
    "%(count)s entries wait on this phone.",
    count,
  );
  const hint = fill(waiting, { count });
  if (found) {
    const choices = buttonRow(
      quietButton(["settle", "keepTheirs"], gettext("Keep the sheet’s")),
      quietButton(["settle", "useMine"], gettext("Use this phone’s")),
    );
    const table = sideBySide(game, found, refusal.current.by, game.rules.trumpNames);
    const said = fill(gettext("Conflict: hand %(hand)s was entered differently elsewhere."), {
      hand: found.hand.number,
    });
    return [problem(said, table), keypad({ title: gettext("Which is right?"), hint }, choices)];
  }
  if (refusal.code === "repeat") {
    const choices = buttonRow(
      quietButton(["settle", "drop"], gettext("No, it’s the same")),
      quietButton(["settle", "resend", { force: true }], gettext("Yes, count both")),
    );
    return [
      problem(refusal.detail),
      keypad({ title: gettext("Is yours another?"), hint }, choices),
    ];
  }
  let again = quietButton(["settle", "resend"], gettext("Try again"));
  if (refusal.canForce) {
    again = quietButton(["settle", "resend", { force: true }], gettext("Record anyway"));
  } else if (refusal.code === "conflict") {
    again = quietButton(["settle", "resend", { correct: true }], gettext("Use this phone’s"));
  }
  const all = fill(gettext("Drop all %(count)s"), { count });
  const advice = refusal.canForce
    ? gettext("Once it is recorded, you can correct it on the sheet.")
    : gettext("Set it aside to enter what is missing, or to undo the end of the game.");
  return [
    problem(refusal.detail, [h("p.help", {}, advice), refusedCells(game, queue[0])]),
    keypad(
      { title: gettext("The server refused this"), hint },
      buttonRow(again, quietButton(["settle", "setAside"], gettext("Set aside"))),
      buttonRow(
        quietButton(["settle", "drop"], gettext("Drop it")),
        queue.length > 1 && quietButton(["settle", "dropAll"], all),
      ),
    ),
  ];
}

const problem = (sentence, detail) =>
  scrolling(gettext("Refusal"), h("p.notice.error", { role: "alert" }, sentence), detail);

const rowOf = (head, ...cells) =>
  h(
    "tr",
    {},
    h("th", { scope: "row" }, head),
    cells.map((cell) => h("td", {}, cell)),
  );

function sideBySide(game, { rows }, by, trumps) {
  const theirs = by ? fill(gettext("On the sheet (%(by)s)"), { by }) : gettext("On the sheet");
  const heads = [h("span.unseen", {}, gettext("Entry")), theirs, gettext("This phone")];
  const row = ({ what, key, theirs, ours }) => {
    if (what === "notes") return rowOf(gettext("Trumps"), trumps[theirs][1], trumps[ours][1]);
    if (what === "winners") {
      const asked = fill(gettext("Who won trick %(trick)s?"), { trick: Number(key) + 1 });
      return rowOf(asked, game.names[theirs], game.names[ours]);
    }
    return rowOf(cellName(what, game.names[key]), resultMark(theirs), resultMark(ours));
  };
  const head = heads.map((text) => h("th", { scope: "col" }, text));
  return h("table.sides", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows.map(row)));
}

function refusedCells(game, { cells }) {
  const rows = cells
    .filter(([, what, , value]) => ["bids", "tricks"].includes(what) && value !== null)
    .map(([hand, what, seat, value]) => {
      const facts = { hand, cell: cellName(what, game.names[seat]) };
      return rowOf(fill(gettext("Hand %(hand)s: %(cell)s"), facts), resultMark(value));
    });
  return rows.length > 0 && h("table.sides", {}, h("tbody", {}, rows));
}
