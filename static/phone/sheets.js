import { read, STATE } from "../lib/kept.js";
import { sheetAfter } from "../pad/game.js";

/** A kept game's sheet with its queue on it, or null if the phone no longer has what that needs. */
export function sheetOf({ id, queue = [] }, state = read(STATE + id)) {
  return state?.plan.formulas ? sheetAfter(state, queue) : null;
}
