// What the pad does for itself when the server isn't there. It loads only then.

import { h } from "../lib/dom.js";
import { beginAgain, discard, storageIsFull } from "../phone/begin.js";
import { leagueInKit } from "../phone/kit.js";
import { rematch } from "../phone/rematch.js";
import { askFor } from "./change-dialog.js";
import { CHANGES } from "./changes.js";
import { rulesSummary } from "./draw-rules.js";

export { resultHeadline } from "../rules/explain.js";
export { chart, result } from "./draw-result.js";

export const rules = ({ rules: plan, hands }) =>
  h(
    "div.card",
    {},
    rulesSummary(
      plan,
      hands.slice(0, plan.sizes.length).map(({ cards }) => cards),
    ),
  );

/** Do what the server's page of this name does. Returns false if the phone can't. */
export async function standIn(page, { store, moves, act }) {
  if (page === "again") {
    const url = await rematch(moves.game);
    const opens =
      navigator.serviceWorker?.controller || (await fetch("/healthz").catch(() => null));
    if (url && opens) location.assign(url);
    else
      act(
        "say",
        url
          ? gettext("The next game needs the server. Try again when it answers.")
          : storageIsFull(),
      );
  } else if (page === "delete") {
    if (!store.isOnlyHere) return false;
    askFor(moves, deleting, () => {
      discard(store);
      location.replace("/");
    });
  } else {
    const known = (await leagueInKit(moves.game.base.league))?.players.map(({ name }) => name);
    const form = (game, hand) => CHANGES[page](game, hand, known ?? []);
    askFor(moves, form, (entries, label) => act("changeTable", entries, label));
  }
  return true;
}

const deleting = () => ({
  title: gettext("Delete the game"),
  button: gettext("Delete the game"),
  about: gettext("It is only on this phone, so this can’t be undone."),
  fields: [],
});

/** Returns what went wrong, if anything. */
export function keepAsOwn(store) {
  const url = beginAgain(store.local, store.base);
  if (!url) return storageIsFull();
  discard(store);
  location.replace(url);
}
