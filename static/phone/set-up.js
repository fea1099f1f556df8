// The set-up with no signal, from the kit that scorekeeper/phone/kit.py makes.

import { seat } from "../games/new-game.js";
import { byId, h, show } from "../lib/dom.js";
import { account, keptGames, read, STATE } from "../lib/kept.js";
import { rulesSummary } from "../pad/draw-rules.js";
import { fill } from "../pad/words.js";
import { refusalOf } from "../rules/errors.js";
import { withTop } from "../rules/ladder.js";
import { FEWEST_PLAYERS, MOST_CARDS, MOST_HANDS } from "../rules/limits.js";
import { cleanName, nameKey } from "../rules/names.js";
import { Rules } from "../rules/table_rules.js";
import { beginGame, storageIsFull } from "./begin.js";
import { ownKit } from "./kit.js";
import { nextTable } from "./rematch.js";
import { sheetOf } from "./sheets.js";

const USUAL_PLAYERS = 4;
const FIRST_CHOICES = 5;

const { choices, leagues } = ownKit;
const form = byId("new-game");
const query = new URLSearchParams(location.search);
const rows = () => [...form.querySelectorAll("[name=player]")].map(({ value }) => cleanName(value));
const league = () => leagues.find(({ id }) => id === form.elements.league?.value) ?? leagues[0];
const problem = (text) => text && h("p.notice.error", { role: "alert" }, text);

const warn = (text) => show(byId("warning"), h("p.notice", { role: "status" }, text));

/** Rules are the same choice whatever their largest hand, which has its own field. */
const kindOf = (changes) => JSON.stringify(Object.entries({ ...changes, top: 0 }).sort());

function choose(changes) {
  const alike = choices.filter((choice) => kindOf(choice.changes) === kindOf(changes));
  const best = alike.find((choice) => choice.changes.top === changes.top) ?? alike[0];
  const index = Math.max(choices.indexOf(best), 0);
  if (!best) warn(gettext("The rules that you had need a signal. Choose others below."));
  const chips = choices.map(({ name }, value) => {
    const radio = h("input", { type: "radio", name: "choice", value, checked: value === index });
    return h("label.chip", {}, radio, h("span", {}, h("bdi", {}, name)));
  });
  const isFirst = (_, value) => value < FIRST_CHOICES || value === index;
  const more = byId("presets").lastElementChild;
  byId("presets").replaceChildren(...chips.filter(isFirst), more);
  more.lastElementChild.replaceChildren(...chips.filter((...chip) => !isFirst(...chip)));
  form.elements.top.value = changes.top ?? "";
}

/** The chosen rules for these names, or { problem }. */
function planFor(names) {
  const { usual, tables, changes } = choices[form.elements.choice.value];
  const table = tables[names.length];
  if (table?.problem ?? !table) return table ?? { problem: gettext("These rules need a signal.") };
  const plan = { ...usual, ...table, stored: { ...usual.stored, ...table.stored }, changes };
  const named = (text) => text.replace(/\{(\d+)\}/g, (whole, number) => names[number] ?? whole);
  Object.assign(plan, { sentences: plan.sentences.map(named), legend: named(plan.legend) });
  Object.assign(form.elements.top, { placeholder: plan.top, disabled: Array.isArray(plan.ladder) });
  const { value, disabled } = form.elements.top;
  return disabled || !value || Number(value) === plan.top
    ? plan
    : fitted(plan, Number(value), names);
}

function fitted(usual, top, { length: players }) {
  const cards = Math.min(Math.floor(usual.pack / players), MOST_CARDS);
  if (!Number.isInteger(top) || top < 1 || top > cards) {
    const sentence = gettext("For %(players)s players, make the largest hand from 1 to %(cards)s.");
    return { problem: fill(sentence, { players, cards }) };
  }
  const plan = withTop(usual, top);
  const order = Array(players);
  const scoreAll = () =>
    plan.sizes.map((size) => new Rules(plan).checkFormulas({ cards: size, order }));
  if (plan.sizes.length > MOST_HANDS || refusalOf(scoreAll)) {
    return { problem: gettext("These rules can’t be played with that largest hand.") };
  }
  const sentences = usual.steady.map((index) => usual.sentences[index]);
  return { ...plan, headline: null, sentences, changes: { ...usual.changes, top } };
}

function readBack() {
  const named = rows().filter(Boolean);
  const standIn = (_, index) => fill(gettext("Player %(number)s"), { number: index + 1 });
  const enough = named.length >= FEWEST_PLAYERS;
  const plan = planFor(enough ? named : Array.from({ length: USUAL_PLAYERS }, standIn));
  show(byId("summary"), problem(plan.problem) ?? rulesSummary(plan, plan.sizes));
}

function playersProblem(names) {
  if (names.length < FEWEST_PLAYERS) return gettext("Name at least two players.");
  const keys = names.map(nameKey);
  if (!keys.every(Boolean)) return gettext("Every player needs a name.");
  const name = names.find((_, index) => keys.indexOf(keys[index]) < index);
  const twice = gettext("Two players are called %(name)s. Add an initial to tell them apart.");
  return name && fill(twice, { name });
}

/** The league's players, and those who were first named on this phone. */
function offerNames() {
  const here = games.filter(({ begin }) => (begin.league ?? leagues[0]?.id) === league()?.id);
  const all = [
    ...(league()?.players ?? []).map(({ name }) => name),
    ...here.flatMap(({ begin }) => begin.players),
  ];
  const names = all.filter(
    (name, index) => all.findIndex((one) => nameKey(one) === nameKey(name)) === index,
  );
  show(
    byId("known-names"),
    names.map((name) => h("button.chip", { type: "button" }, h("bdi", {}, name))),
  );
}

/** Returns whether the game has begun. */
async function deal() {
  const known = league()?.players ?? [];
  const spelled = (name) => known.find((one) => nameKey(one.name) === nameKey(name))?.name ?? name;
  const names = rows().filter(Boolean).map(spelled);
  const wrong = playersProblem(names);
  show(byId("players-problem"), problem(wrong));
  if (wrong) {
    byId("players-problem").scrollIntoView({ block: "center" });
    return false;
  }
  const plan = planFor(names);
  const dealer = rows().slice(0, form.elements.dealer.value).filter(Boolean).length % names.length;
  const mode = last?.mode ?? league()?.mode;
  const url =
    !plan.problem && (await beginGame({ plan, names, dealer, league: league()?.id, mode }));
  if (url) location.replace(url);
  else show(byId("summary"), problem(plan.problem ?? storageIsFull()));
  if (!url) byId("summary").scrollIntoView({ block: "center" });
  return Boolean(url);
}

/** A link names whole rules. Of a set-up that lost its signal, only two fields come across. */
function rulesAskedFor(usual) {
  if (query.has("preset")) {
    warn(gettext("The signal went, so changes to the rules were dropped. Check the rules below."));
    const preset = query.get("preset");
    return {
      ...(preset === usual.preset ? usual : { preset }),
      top: Number(query.get("top")) || undefined,
    };
  }
  try {
    return JSON.parse(query.get("rules")) ?? usual;
  } catch {
    return usual;
  }
}

// Start from what the address asks for, or else from the last table.
const games = keptGames().filter(({ begin, owner }) => begin && (!owner || owner === account));
const lastGame = games.at(-1);
const last = lastGame && read(STATE + lastGame.id);
const asked = location.pathname.match(/leagues\/([^/]+)/)?.[1];
const wanted = asked ?? last?.league;
const follows = last && (!asked || asked === last.league);
for (const radio of form.querySelectorAll("[name=league]")) {
  radio.checked =
    radio.value === (leagues.some(({ id }) => id === wanted) ? wanted : leagues[0].id);
}
let changes = follows ? last.plan.changes : (league()?.rules ?? choices[0].changes);
changes = rulesAskedFor(changes);
const isKnown = (wanted) => choices.some((one) => kindOf(one.changes) === kindOf(wanted));
if (last && !isKnown(last.plan.changes)) {
  // A visitor's own rules, which the phone knows for that many players only.
  const { sentences, legend, partners, changes: own } = last.plan;
  const words = {
    sentences: sentences.filter((one) => one !== partners),
    legend: legend.replace(partners, ""),
  };
  const usual = { ...last.plan, ...words, shortNames: undefined, steady: [] };
  const tables = { [lastGame.begin.players.length]: {} };
  choices.unshift({ name: gettext("Your last rules"), changes: own, usual, tables });
}
choose(changes);
offerNames();
const table = follows ? nextTable(sheetOf(lastGame)) : league()?.table;
seat(rows().some(Boolean) ? null : table);
readBack();

let namesTouched = query.has("player");
form.addEventListener("input", ({ target }) => {
  namesTouched ||= target.name === "player";
  if (target.name === "choice") form.elements.top.value = choices[target.value].changes.top ?? "";
  if (target.name === "league") {
    choose(league().rules);
    offerNames();
    seat(namesTouched ? null : (league().table ?? { names: [], dealer: 0 }));
  }
  readBack();
});
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = form.querySelector(".actions button");
  button.disabled = true;
  // It stays so while the table's page loads, or a second tap would begin a second game.
  button.disabled = await deal();
});
