// What every page does.

import { account, forget, keptGames, LAST_ACCOUNT, read, unsentIn } from "./lib/kept.js";

// Only an iPhone or iPad says `standalone`, and only on its home screen.
const downloads = document.querySelectorAll("a[download], a[data-download]");
if (navigator.standalone && navigator.share && downloads.length) {
  import("./sharing/downloads.js").then(({ shareInstead }) => shareInstead(downloads));
}

const last = read(LAST_ACCOUNT);

/** Another account gets none of the last one's names and pages. Its unsent games wait for it. */
async function noteAccount() {
  if (!account || account === last) return;
  if (last) forget(({ owner }) => owner === last);
  if (last) await globalThis.caches?.delete("scorekeeper-pages");
  localStorage.setItem(LAST_ACCOUNT, JSON.stringify(account));
}

/** Plain HTTP has no service worker. Elsewhere it keeps what is needed with no signal. */
async function keepPages() {
  await noteAccount();
  await navigator.serviceWorker.register("/service-worker.js");
  // A login that has only expired keeps its names and leagues.
  if (!account && last) return;
  const tell = (worker) => worker.postMessage({ page: location.href, account });
  const { serviceWorker } = navigator;
  // After an update of the site, the worker that is ready is the one about to be replaced.
  if (serviceWorker.controller)
    serviceWorker.oncontrollerchange = () => tell(serviceWorker.controller);
  tell((await serviceWorker.ready).active);
}

addEventListener("load", () => {
  if (!document.querySelector("link[rel=manifest]")) return;
  // A browser may refuse storage or a service worker, as in a private window. The site works without.
  keepPages().catch(() => {});
  const waiting = keptGames().some(
    (game) => unsentIn(game) && !location.pathname.includes(game.id),
  );
  if (waiting) import("./phone/sender.js").then(({ sendAll }) => sendAll());
});
