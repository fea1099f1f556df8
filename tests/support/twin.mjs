// Plays games through static/rules/ and prints the first step at which each differs from Python.
// Usage: node twin.mjs RULES_FOLDER < games.jsonl. tests/rules/test_twin.py writes the games.

import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { isDeepStrictEqual } from "node:util";

globalThis.gettext = (text) => text;
globalThis.ngettext = (one, many, count) => (count === 1 ? one : many);
globalThis.interpolate = (text, facts) => text.replace(/%\((\w+)\)s/g, (_, name) => facts[name]);
const load = (name) => import(pathToFileURL(`${process.argv[2]}/${name}.js`));
const [{ cell }, { refusalOf }, { judge }, { changed, changesOf }, { sheetFrom }] =
  await Promise.all(["cells", "errors", "judge/index", "rewinding", "snapshot"].map(load));
const [{ resultHeadline }, { withTop }, { blankState }] = await Promise.all(
  ["explain", "ladder", "start"].map(load),
);

function shown(sheet) {
  const { hands, seats, circle, totals, runningTotals, current, reached, teamPlaces } = sheet;
  const ofHand = (hand, index) => [
    [hand.cards, hand.dealer, hand.leader, hand.order, hand.trump, hand.multiplier],
    [hand.announcement, hand.flagged, hand.trickWinners, hand.toCount, hand.filledIn],
    hand.possibleCounts,
    seats.map((_, seat) => Object.values(cell(hand, seat, runningTotals[index][seat]))),
  ];
  const turn = current ? [current.number, current.toBid, current.barred] : resultHeadline(sheet);
  const table = [sheet.names, circle, totals, teamPlaces, reached, turn, hands.length];
  return JSON.parse(JSON.stringify({ table, ...hands.map(ofHand) }));
}

function firstDifference({ seed, state, steps, smaller }) {
  const { plan } = state;
  const ladder = smaller && withTop(plan, smaller.top);
  if (smaller && !isDeepStrictEqual([ladder.stored, ladder.sizes], smaller.expected)) return { ladder };
  // Every other game begins on the phone.
  let sheet = sheetFrom(seed % 2 ? state : blankState(plan, plan.names, plan.firstDealer));
  let waysBack = [];
  const expected = {};
  for (const [index, step] of steps.entries()) {
    const { entry, outcome, news } = step;
    const before = sheet;
    const seen = [];
    if (step.state) {
      // What the pad does when the server has changed the rules, or undone something older.
      [sheet, waysBack] = [sheetFrom(step.state), []];
    } else if (entry.kind === "undo") {
      sheet = changed(sheet, waysBack.pop());
    } else {
      const refusal = refusalOf(() => seen.push(judge(before, entry)));
      const got = refusal?.code ?? (seen[0] === before ? "no news" : "written");
      if (got !== outcome) return { index, entry, got, outcome };
      const { smallerHands } = refusal ?? {};
      if (!isDeepStrictEqual(smallerHands, step.smallerHands)) return { index, entry, smallerHands };
      if (got === "written") {
        // Through storage, and twice over, as when a reply is lost.
        const { cells, back } = JSON.parse(JSON.stringify(changesOf(before, [entry])));
        waysBack.push(back);
        sheet = changed(before, cells);
        seen.push(changed(sheet, cells));
      }
    }
    Object.assign(expected, news);
    for (const got of [sheet, ...seen].map(shown)) {
      const key = Object.keys(got).find((one) => !isDeepStrictEqual(got[one], expected[one]));
      if (key) return { index, entry, key, got: got[key], expected: expected[key] };
    }
  }
  return null;
}

for await (const line of createInterface({ input: process.stdin })) {
  const game = JSON.parse(line);
  try {
    const difference = firstDifference(game);
    if (difference) console.log(JSON.stringify({ seed: game.seed, ...difference }));
  } catch (error) {
    console.log(JSON.stringify({ seed: game.seed, error: error.stack }));
  }
}
