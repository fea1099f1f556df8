// A visitor's set-up. The server checks the table and stores nothing; the game begins on the phone.

import { byId } from "../lib/dom.js";
import { beginGame } from "./begin.js";

const form = byId("new-game");
let dealing = false;

async function beginHere() {
  const body = new URLSearchParams(new FormData(form));
  body.set("on_phone", "yes");
  const { id, plan } = await (await fetch(form.action, { method: "POST", body })).json();
  return beginGame({ id, plan, names: plan.names, dealer: plan.firstDealer });
}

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
