// Decides whether an entry may go on the sheet. The server has the last word, and the sentences.
//
// Each judge returns false if the entry changes nothing, and throws a Refusal if it is refused.

import { runOn } from "../course.js";
import { write } from "../entries.js";
import { JUDGES as extras, judgeRole } from "./extras.js";
import { JUDGES as notes } from "./notes.js";
import { JUDGES as play } from "./play.js";
import { JUDGES as table } from "./table.js";

const JUDGES = { ...play, ...extras, ...notes, ...table };

/** Return the sheet with the entry on it, or `sheet` itself if the entry changes nothing. */
export function judge(sheet, entry) {
  if ((JUDGES[entry.kind] ?? judgeRole)(sheet, entry) === false) return sheet;
  const written = runOn(write(sheet, entry), sheet);
  for (const added of written.hands.slice(sheet.hands.length)) sheet.rules.checkFormulas(added);
  return written;
}
