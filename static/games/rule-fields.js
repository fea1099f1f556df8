// What the rules' fields do under a finger.

import { byId } from "../lib/dom.js";

const rows = byId("rule-rows");
const form = rows.closest("form");

/** A blank field shows what it stands for. */
function showBlanks() {
  const { top, made_base: made, zero_base: zero } = form.elements;
  top.placeholder = rows.querySelector("[data-top]")?.dataset.top ?? "";
  zero.placeholder = made.value || 0;
  for (const limits of rows.querySelectorAll(".extra-row .limits")) {
    const [each, inAll] = limits.querySelectorAll("input");
    each.placeholder = inAll.value || 1;
  }
}

/** A step below a field's least makes it blank, which turns its rule off. */
function step(field, by) {
  const next = (Number(field.value || field.placeholder) || 0) + by;
  const least = field.min ? Number(field.min) : -Infinity;
  field.value = next < least && by < 0 ? "" : Math.min(Math.max(next, least), field.max || next);
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

rows.addEventListener("click", ({ target }) => {
  const by = target.dataset.step;
  if (by) step(target.parentElement.querySelector("input"), Number(by));
});

// Typing replaces the number that was there.
rows.addEventListener("focusin", ({ target }) => target.type === "number" && target.select());

rows.addEventListener("input", ({ target }) => {
  const chosen = target.closest("[data-chooses]")?.dataset.chooses;
  if (chosen) form.elements.scoring.value = chosen;
  if (target.closest(".team-names")) {
    // A name that is tapped leaves its other team.
    for (const box of rows.querySelectorAll(`.team-names [value="${target.value}"]`)) {
      box.checked &&= box === target;
    }
  }
  showBlanks();
});
form.addEventListener("htmx:afterSettle", showBlanks);
showBlanks();
