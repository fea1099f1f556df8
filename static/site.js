// What every page does.

// Only an iPhone or iPad says `standalone`, and only on its home screen.
const downloads = document.querySelectorAll("a[download], a[data-download]");
if (navigator.standalone && navigator.share && downloads.length) {
  import("./sharing/downloads.js").then(({ shareInstead }) => shareInstead(downloads));
}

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
