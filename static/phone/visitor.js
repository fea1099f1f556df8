// A visitor's set-up. The server checks the table and stores nothing; the game begins on the phone.

import { seat } from "../games/new-game.js";
import { byId } from "../lib/dom.js";
import { keptGames, read, STATE } from "../lib/kept.js";

// The rules load meanwhile. Waiting for them here would hold up htmx, and so the read-back.
const loading = Promise.all([import("./begin.js"), import("./rematch.js"), import("./sheets.js")]);

const form = byId("new-game");
let dealing = false;

async function beginHere() {
  const body = new URLSearchParams(new FormData(form));
  body.set("on_phone", "yes");
  const { id, plan } = await (await fetch(form.action, { method: "POST", body })).json();
  const [{ beginGame }, , { sheetOf }] = await loading;
  // After Back, the same form leads to the same game for as long as that is played.
  const isOver = keptGames().some((game) => game.id === id && !sheetOf(game)?.current);
  return beginGame({
    id: isOver ? undefined : id,
    plan,
    names: plan.names,
    dealer: plan.firstDealer,
  });
}

/** Only the phone knows a visitor's last table. The server draws its rules if the address has them. */
async function startFromLastTable() {
  const [, { nextTable }, { sheetOf }] = await loading;
  const last = keptGames().findLast(({ begin, owner }) => begin && !owner);
  const isBlank = ![...form.elements.player].some(({ value }) => value);
  if (!last || !isBlank || !sheetOf(last)) return;
  const rules = JSON.stringify(read(STATE + last.id).plan.changes);
  if (location.search) seat(nextTable(sheetOf(last)));
  else location.replace(`?${new URLSearchParams({ rules })}`);
}

startFromLastTable().catch(() => {});

form.addEventListener("submit", async (event) => {
  if (event.submitter?.matches("[name], [formaction]")) return;
  event.preventDefault();
  if (dealing) return;
  dealing = true;
  const url = await beginHere().catch(() => null);
  dealing = false;
  // The plain form says what is wrong with the table, or keeps it for an account.
  if (url) location.assign(url);
  else form.submit();
});
