// Turns the pages of a list that is too long for the room's screen.

import { byId } from "../lib/dom.js";

const PAGE_MS = 8000;

const live = byId("live");
let turns = 0;

function showPages() {
  for (const { children } of live.querySelectorAll("[data-paged]")) {
    for (const [number, page] of [...children].entries()) {
      page.hidden = number !== turns % children.length;
    }
  }
}

live.addEventListener("redrawn", showPages);
setInterval(() => {
  turns += 1;
  showPages();
}, PAGE_MS);
