// What takes the keypad's place for a moment: a correction, or the trumps.

import { button, h } from "../lib/dom.js";
import { signed } from "../rules/cells.js";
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
import { seats } from "./draw-seats.js";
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
