// What every page does.

const DOUBLE_SUBMIT_MS = 2000;

// An impatient second tap on "Deal" or "Play again" would start two games.
let lastSubmit = { form: null, at: 0 };
addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  if (event.target === lastSubmit.form && event.timeStamp - lastSubmit.at < DOUBLE_SUBMIT_MS) {
    event.preventDefault();
  } else {
    lastSubmit = { form: event.target, at: event.timeStamp };
  }
});

// Plain HTTP has no service worker. Elsewhere, an open game is kept so that it opens with no signal.
addEventListener("load", async () => {
  if (!navigator.serviceWorker || !document.querySelector("link[rel=manifest]")) return;
  try {
    await navigator.serviceWorker.register("/service-worker.js");
    const { active } = await navigator.serviceWorker.ready;
    const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
    if (document.getElementById("pad")) active.postMessage({ page: location.href, loaded });
  } catch {
    // The browser refuses one, as some do in a private window. The site works without.
  }
});
