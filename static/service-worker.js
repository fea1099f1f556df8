// Opens the site with no signal. It keeps pages and files only: the queues belong to the pages.

// Tables as the server drew them, the pages that draw from the phone's storage, and static files.
const TABLES = "scorekeeper-pages";
const OWN = "scorekeeper-phone";
const FILES = "scorekeeper-files";
const MOST_TABLES = 8;
// Enough for a few releases, as a kept table needs the files of its own.
const MOST_FILES = 500;

const HOME = "/offline/";
const SET_UP = "/phone/new/";
const ANY_TABLE = "/phone/00000000-0000-0000-0000-000000000000/";
const GAMES = "/phone/";
const LEAVING = ["/accounts/logout/", "/accounts/delete/"];
const PATIENCE_MS = 3000;

const TABLE = /^(\/(?:games|phone)\/[\da-f-]{36}\/)(sheet\/|chart\/|rules\/|more\/)?$/;
const NEW_GAME = /^(\/leagues\/[\da-f-]{36})?\/games\/new\/$/;
const isFile = (path) => /^\/(static\/|words\.js)/.test(path);
// A captive portal answers every address with a page of its own, and so does a proxy with no site.
const isOurs = (response) =>
  response.type === "opaqueredirect" || response.headers.has("Content-Security-Policy");
const isTable = (response) => response.ok && response.headers.has("X-Keep-Offline");
const isNoPage = (response) =>
  response.ok && !response.headers.get("Content-Type")?.includes("html");
const kept = (cacheName, key) => caches.match(key, { cacheName, ignoreVary: true });

let keeping = Promise.resolve();
let keptFor = null;

addEventListener("install", () => self.skipWaiting());
addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

// One after another, so that a visitor's pages replace those of an account that has just left.
addEventListener("message", (event) => {
  keeping = keeping.then(() => keepAll(event.data)).catch(() => {});
  event.waitUntil(keeping);
});

addEventListener("fetch", (event) => {
  const { url, method, mode } = event.request;
  const { pathname } = new URL(url);
  if (method === "POST" && LEAVING.includes(pathname)) {
    keptFor = null;
    event.waitUntil(Promise.all([caches.delete(TABLES), caches.delete(OWN)]));
  }
  if (mode !== "navigate") {
    if (method === "GET" && isFile(pathname)) event.respondWith(file(event));
  } else if (method === "GET") {
    event.respondWith(page(event, pathname));
  } else if (NEW_GAME.test(pathname)) {
    event.respondWith(setUpSent(event.request));
  }
});

async function page(event, path) {
  const table = path.match(TABLE)?.[1];
  const fresh = fetch(event.request).then(async (response) => {
    if (table && isTable(response)) await keep(TABLES, table, response.clone(), MOST_TABLES);
    if (table && response.status === 404 && isOurs(response)) {
      await (await caches.open(TABLES)).delete(table, { ignoreVary: true });
    }
    return response;
  });
  const own = NEW_GAME.test(path) ? SET_UP : { "/": HOME, [GAMES]: GAMES, [SET_UP]: SET_UP }[path];
  const standIn = table
    ? ((await kept(TABLES, table)) ?? (await kept(OWN, ANY_TABLE)))
    : own && (await kept(OWN, own));
  if (!standIn) return fresh.catch(async () => (await kept(OWN, HOME)) ?? Response.error());
  const ours = fresh.then((response) => (isOurs(response) ? response : standIn));
  // Only a table has all that it needs on the phone, so the other pages wait longer.
  return unlessSlow(event, ours, standIn, table ? PATIENCE_MS : 2 * PATIENCE_MS);
}

/** The signal went while the names were typed: carry them over to the set-up that needs none. */
async function setUpSent(request) {
  const given = await request.clone().formData();
  return fetch(request).catch(() => {
    const carried = ([name]) => ["player", "dealer", "preset", "top"].includes(name);
    const query = new URLSearchParams([...given].filter(carried));
    return Response.redirect(`${new URL(request.url).pathname}?${query}`, 303);
  });
}

async function file(event) {
  const { url } = event.request;
  const old = await kept(FILES, url);
  if (old && neverChanges(url)) return old;
  const fresh = fetch(event.request).then(async (response) => {
    if (!isNoPage(response)) return old ?? response;
    await keep(FILES, url, response.clone());
    return response;
  });
  return old ? unlessSlow(event, fresh, old, PATIENCE_MS) : fresh;
}

const neverChanges = (url) => /\.[\da-f]{12}\./.test(url);

function unlessSlow(event, fresh, standIn, patience) {
  const answered = fresh.catch(() => standIn);
  event.waitUntil(answered);
  return Promise.race([answered, new Promise((resolve) => setTimeout(resolve, patience, standIn))]);
}

/** Names and rules change with games and leagues, so their pages bring the kept ones up to date. */
async function keepAll({ page: url, account }) {
  const { pathname } = new URL(url);
  const table = pathname.match(TABLE)?.[1];
  const mayHaveNews = /^\/($|games\/|leagues\/|rules\/)/.test(pathname);
  if (keptFor === account && !mayHaveNews) return;
  // Files first, so that no kept page names one that isn't kept.
  const { files } = await (await fetch("/phone/files/")).json();
  await keepFiles(files.map((path) => new URL(path, url).href));
  if (table?.startsWith("/games/") && !(await kept(TABLES, table))) {
    // A login page that is fetched here would replace the CSRF cookie of the one on the screen.
    const response = await fetch(table, { redirect: "manual" });
    if (isTable(response)) await keep(TABLES, table, response, MOST_TABLES);
  }
  for (const path of [ANY_TABLE, SET_UP, GAMES, HOME]) {
    const response = await fetch(path);
    if (response.ok && isOurs(response)) await keep(OWN, path, response);
  }
  keptFor = account;
}

async function keepFiles(urls) {
  const cache = await caches.open(FILES);
  const had = (await cache.keys()).map(({ url }) => url);
  const fetchOne = async (url) => {
    const response = await fetch(url);
    if (!isNoPage(response)) throw new Error(`No file at ${url}`);
    await cache.put(url, response);
  };
  await Promise.all(urls.filter((url) => !had.includes(url)).map(fetchOne));
  const older = had.filter((url) => !urls.includes(url));
  for (const url of older.slice(0, urls.length - MOST_FILES)) {
    await cache.delete(url, { ignoreVary: true });
  }
}

/** Store a response as the newest, and let the oldest go. */
async function keep(name, key, response, most) {
  try {
    const cache = await caches.open(name);
    await cache.put(key, response);
    for (const old of most ? (await cache.keys()).slice(0, -most) : []) await cache.delete(old);
  } catch {
    // A full disk mustn't keep a page from being shown.
  }
}
