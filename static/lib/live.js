// Follows a game's event stream through sleep, lost connections and restarts of the server.

const RETRY_MS = 2000;
// A connection can die without a word, so one that misses its pings is replaced.
const QUIET_MS = 60000;

/** scorekeeper/sharing/patches.py is the other end. */
const patched = (old, parts) =>
  parts.map((part) => (Array.isArray(part) ? old.substr(...part) : part)).join("");

/** Every connection starts with the game as it stands, so reconnecting is catching up. */
export function follow(url, { onEvent, onLost = () => {}, onGone }) {
  let source;
  let timer;
  let gone = false;

  function again(after) {
    clearTimeout(timer);
    timer = setTimeout(connect, after);
  }

  function connect() {
    source?.close();
    // Browsers allow six connections to a host, so a hidden tab gives its own up.
    if (document.hidden || gone) return;
    source = new EventSource(`${url}${url.includes("?") ? "&" : "?"}patches`);
    let text;
    again(QUIET_MS);
    source.addEventListener("ping", () => again(QUIET_MS));
    source.onmessage = ({ data }) => {
      again(QUIET_MS);
      text = data.startsWith("[") ? patched(text, JSON.parse(data)) : data;
      onEvent(JSON.parse(text));
    };
    source.onerror = async () => {
      source.close();
      onLost();
      again(RETRY_MS);
      const probe = await fetch(url, { method: "HEAD" }).catch(() => null);
      // A captive portal can answer 404 too, but not with our policy.
      gone = probe?.status === 404 && probe.headers.has("Content-Security-Policy");
      if (gone) onGone();
    };
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("pagehide", () => source?.close());
  addEventListener("pageshow", ({ persisted }) => persisted && connect());
  connect();
}
