// The parts that every keypad is made of.

import { button, h } from "../lib/dom.js";
import { fill } from "./words.js";

export function keypad({ title, hint, aside }, ...keys) {
  const words = h("div", { "aria-live": "polite" }, h("h2", {}, title), h("p", {}, hint));
  return h("div.keypad", {}, h("div.prompt", {}, words, aside), ...keys);
}

export const key = (action, attributes, text, note) =>
  button(".key", action, attributes, h("span", {}, text), note && h("small", {}, note));

/** A key for each count from 0 to the cards dealt. `look` gives a key's attributes and note. */
export function numberKeys(hand, action, look, ...more) {
  const keys = Array.from({ length: hand.cards + 1 }, (_, count) => {
    const { note, ...attributes } = look(count);
    return key([action, count], { "data-key": count, ...attributes }, count, note);
  });
  return h("div.keys", {}, keys, more);
}

export const wordKeys = (keys) => h("div.keys.words", {}, keys);

export const confirmButton = (action, text, disabled = false) =>
  button(".button.confirm", action, { "data-key": "confirm", disabled }, text);

export const quietButton = (action, text) => button(".button.quiet", action, {}, text);

export const buttonRow = (...buttons) => h("div.button-row", {}, buttons);

export const anyway = (action, text = gettext("Record anyway")) =>
  button(".anyway", action, {}, text);

export function tricksProblem(hand) {
  const count = Math.abs(hand.tricksLeft);
  if (hand.tricksLeft < 0) {
    const sentence = ngettext("%(count)s trick too many.", "%(count)s tricks too many.", count);
    return fill(sentence, { count });
  }
  if (hand.missers.length) return gettext("No split of the tricks fits who made and who missed.");
  const sentence = ngettext("%(count)s trick is missing.", "%(count)s tricks are missing.", count);
  return fill(sentence, { count });
}
