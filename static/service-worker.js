// Opens a game with no signal. It keeps pages and files only: the queue belongs to the pad.

const PAGES = "scorekeeper-pages";
const FILES = "scorekeeper-files";
const OFFLINE = "/offline/";
const MOST = { [PAGES]: 8, [FILES]: 200 };
const LEAVING = ["/accounts/logout/", "/accounts/delete/"];
const PATIENCE_MS = 3000;

const TABLE = /^(\/games\/[\da-f-]{36}\/)(sheet\/|chart\/|rules\/|more\/)?$/;
const tableOf = (url) => new URL(url).pathname.match(TABLE)?.[1];
const isFile = (url) => /^\/(static\/|words\.js)/.test(new URL(url).pathname);
const isTable = (response) => response.ok && response.headers.has("X-Keep-Offline");
// A captive portal answers every address with a page of its own.
const isNoPage = (response) =>
  response.ok && !response.headers.get("Content-Type")?.includes("html");

addEventListener("install", () => self.skipWaiting());
addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

// A page tells us what it loaded, as its first visit came before we did.
addEventListener("message", (event) => event.waitUntil(keepGame(event.data).catch(() => {})));

addEventListener("fetch", (event) => {
  const { url, method, mode } = event.request;
  const { pathname } = new URL(url);
  if (method === "POST" && LEAVING.includes(pathname)) event.waitUntil(caches.delete(PAGES));
  if (method !== "GET") return;
  if (mode === "navigate") event.respondWith(tableOf(url) ? table(event) : otherPage(event));
  else if (isFile(url)) event.respondWith(file(event));
});

async function table(event) {
  const key = tableOf(event.request.url);
  const kept = await caches.match(key, { ignoreVary: true });
  const fresh = fetch(event.request).then(async (response) => {
    if (isTable(response)) await keep(PAGES, key, response.clone());
    const refused = response.status === 404 && response.headers.has("Content-Security-Policy");
    if (refused) await (await caches.open(PAGES)).delete(key, { ignoreVary: true });
    const toLogIn = response.type === "opaqueredirect";
    return isTable(response) || refused || toLogIn ? response : (kept ?? response);
  });
  return kept ? unlessSlow(event, fresh, kept) : fresh.catch(offlinePage);
}

function otherPage({ request }) {
  return fetch(request).catch(offlinePage);
}

async function offlinePage() {
  return (await caches.match(OFFLINE, { ignoreVary: true })) ?? Response.error();
}

async function file(event) {
  const { url } = event.request;
  const kept = await caches.match(url, { ignoreVary: true });
  // A file with a hash in its name never changes.
  if (kept && /\.[\da-f]{12}\./.test(url)) return kept;
  const fresh = fetch(event.request).then(async (response) => {
    if (!isNoPage(response)) return kept ?? response;
    await keep(FILES, url, response.clone());
    return response;
  });
  return kept ? unlessSlow(event, fresh, kept) : fresh;
}

function unlessSlow(event, fresh, kept) {
  const answered = fresh.catch(() => kept);
  event.waitUntil(answered);
  return Promise.race([answered, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept))]);
}

async function keepGame({ page, loaded }) {
  await keepFiles(loaded.filter(isFile));
  const key = tableOf(page);
  if (!(await caches.match(key, { ignoreVary: true }))) {
    // A login page that is fetched here would replace the CSRF cookie of the one on the screen.
    const response = await fetch(key, { redirect: "manual" });
    if (isTable(response)) await keep(PAGES, key, response);
  }
  const offline = await fetch(OFFLINE);
  if (!offline.ok || !offline.headers.has("Content-Security-Policy")) return;
  const scripts = (await offline.clone().text()).match(/\/static\/[^"]+\.js/g);
  await keepFiles(scripts.map((path) => new URL(path, page).href));
  await keep(FILES, OFFLINE, offline);
}

async function keepFiles(urls) {
  for (const url of urls) {
    const response = (await caches.match(url, { ignoreVary: true })) ?? (await fetch(url));
    if (isNoPage(response)) await keep(FILES, url, response);
  }
}

/** Store a response as the newest, and let the oldest go. */
async function keep(name, key, response) {
  try {
    const cache = await caches.open(name);
    await cache.put(key, response);
    for (const old of (await cache.keys()).slice(0, -MOST[name])) await cache.delete(old);
  } catch {
    // A full disk mustn't keep a page from being shown.
  }
}
