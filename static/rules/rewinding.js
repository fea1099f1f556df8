// The difference between two sheets, as changes: [hand number, part, key, value].
//
// A phone keeps two such lists with each gesture: one shows it until the server has it, and one is
// the way back for Undo. Both can be laid over a sheet twice. Phones hold them, so the shape stays.

import { runOn } from "./course.js";
import { write } from "./entries.js";
import { DEAL, Hand, PARTS } from "./hand.js";
import { TABLE } from "./sheet.js";
import { same } from "./values.js";

/** Return what these entries change, and what changes it back. */
export function changesOf(sheet, entries) {
  const written = entries.reduce(write, sheet);
  return { cells: difference(sheet, written), back: difference(runOn(written, sheet), sheet) };
}

function difference(from, to) {
  const differing = (keys, old, wanted, ...place) =>
    keys
      .filter((key) => !same(old?.[key] ?? null, wanted[key] ?? null))
      .map((key) => [...place, key, wanted[key] ?? null]);
  const ofHand = (hand) => {
    const { number } = hand;
    const old = from.hand(number);
    if (old === hand) return [];
    const ofPart = (part) =>
      differing(
        Object.keys({ ...old?.[part], ...hand[part] }),
        old?.[part],
        hand[part],
        number,
        part,
      );
    return [...differing(Object.keys(DEAL), old, hand, number, "deal"), ...PARTS.flatMap(ofPart)];
  };
  return [...to.hands.flatMap(ofHand), ...differing(TABLE, from, to, 0, "table")];
}

/** Return the sheet with these changes, and all that follows from them. */
export function changed(before, changes) {
  let sheet = before;
  for (const [number, part, key, value] of changes) {
    // A hand that a correction took away comes back with its deal.
    const returns = part === "deal" && number === sheet.hands.length + 1;
    const hand = returns ? new Hand({ rules: sheet.rules, number }) : sheet.hand(number);
    if (part === "table") sheet = sheet.with({ [key]: value });
    else if (part === "deal" && hand) sheet = sheet.withHand(hand.with({ [key]: value }));
    else if (hand && fits(hand, part, key, value))
      sheet = sheet.withHand(hand.filled({ [part]: { [key]: value } }));
  }
  return runOn(sheet, before);
}

/** Another phone may have dealt the hand anew since. The server will then refuse the entry. */
const fits = ({ order, cards }, part, seat, value) =>
  !["bids", "tricks"].includes(part) ||
  value === null ||
  (order.includes(Number(seat)) && !(value > cards));
