// When another phone moves the turn on, a finger may already be on its way down. For a second, a
// tap answers the prompt that was there: the same value is no news, and another is a conflict.

import { Game } from "./game.js";
import { answers } from "./moves.js";

const ANSWER_MS = 1000;
// For this long, a tap that lands on anything else was still meant for the old keys.
const SETTLE_MS = 600;

/** What the table asks for: the action that answers it, and the cells that it is about. */
function promptOf(game) {
  const { current: hand, mode, local } = game;
  if (local.refusal || !hand) return { key: local.refusal?.gesture ?? "over", cells: [] };
  const asks = (action, what, keys) => ({
    action,
    cells: keys.map((key) => [hand.number, what, key]),
    key: [action, hand.number, what, keys].join(),
  });
  if (!game.rules.bids) return { key: hand.number, cells: [], manyTaps: true };
  if (hand.toBid.length) return asks("count", "bids", hand.toBid.slice(0, 1));
  if (game.proposed)
    return { ...asks("confirm", "tricks", hand.toCount), manyTaps: mode === "missed" };
  if (mode === "winners") return asks("tap", "winners", [hand.trickWinners.length]);
  return asks("count", "tricks", hand.toCount.slice(0, 1));
}

const valueIn = (game, [number, what, key]) => game.hands[number - 1]?.[what][key];

export class Overtaken {
  #shown = null;
  /** The prompts that went away unanswered, oldest first. */
  #gone = [];

  /** `noteKeys` is called while the old keys are still on the screen: see input.js. */
  constructor(moves, noteKeys) {
    Object.assign(this, { moves, noteKeys });
  }

  /** Call with the game that is drawn, or null while the keypad is out of sight. */
  see(game, byThisPhone) {
    let before = this.#shown;
    this.#shown = game;
    if (!game || !before || byThisPhone) {
      this.#gone = [];
      return;
    }
    // One reply can bring several taps from the other phone.
    while (promptOf(before).key !== promptOf(game).key) {
      const prompt = promptOf(before);
      this.#gone.push({ ...prompt, game: before, at: performance.now(), keyAt: this.noteKeys() });
      const cells = prompt.cells.map((cell) => [...cell, valueIn(game, cell)]);
      if (!cells.length || cells.some((cell) => cell[3] == null)) break;
      before = new Game(before.base, {
        ...before.local,
        queue: [...before.local.queue, { cells }],
      });
    }
  }

  /** Deal with a tap that was meant for a prompt that has gone. Returns that prompt, if it was. */
  take(event, ...tapped) {
    const at = event.timeStamp;
    const { game } = this.moves;
    this.#gone = this.#gone.filter((prompt) => at - prompt.at < ANSWER_MS);
    // The key that was aimed at may be struck out by now, or have made way for a button.
    const [first] = this.#gone;
    const missed =
      first && at - first.at < SETTLE_MS && !this.#gone.some((one) => one.action === tapped[0]);
    const aimed = missed && first.keyAt(event);
    const [name, given] = aimed ? [aimed.name, aimed.given] : tapped;
    const meant = this.#gone
      .filter(({ action, manyTaps }) => name && action === name && !manyTaps)
      .map((prompt) => answers[name](prompt.game, ...given));
    if (!meant.length && !this.#gone.some((prompt) => at - prompt.at < SETTLE_MS)) return null;
    // A question, or the result, stays deaf for its moment: nothing on it can be an answer.
    const used = this.#gone.findIndex(({ manyTaps }) => !manyTaps);
    if (used >= 0 && promptOf(game).cells.length) this.#gone.splice(used, 1);
    const isNews = ({ cells }) => cells.some((cell) => valueIn(game, cell) !== cell[3]);
    if (meant.length && meant.every(isNews)) this.moves.queue(meant[0]);
    return first;
  }
}
