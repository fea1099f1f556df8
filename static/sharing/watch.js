// Keeps a watcher's page up to date.

import { stayAwake } from "../lib/awake.js";
import { byId, show } from "../lib/dom.js";
import { follow } from "../lib/live.js";

const live = byId("live");
const state = byId("live-state");

follow(live.dataset.events, {
  onEvent({ html }) {
    const fresh = document.createElement("template");
    fresh.innerHTML = html;
    show(live, ...fresh.content.childNodes);
    state.textContent = `● ${gettext("Live")}`;
    state.classList.remove("lost");
    live.dispatchEvent(new Event("redrawn"));
  },
  onLost() {
    state.textContent = gettext("No signal. Trying again…");
    state.classList.add("lost");
  },
  onGone: () => location.reload(),
});

stayAwake();
