// Taps and key presses, passed on as actions.

// Short, because a 1 and then a 0 are more often two bids than one.
const SECOND_DIGIT_MS = 350;

/**
 * Call `act(name, ...arguments)` for each tap on an element with data-do. First `isTaken(event, name,
 * arguments)` sees every tap where the keys are, and may say that it has dealt with it.
 */
export function listenForTaps(root, act, isTaken) {
  root.addEventListener(
    "click",
    (event) => {
      const { do: name, with: written } = event.target.closest("[data-do]")?.dataset ?? {};
      const given = JSON.parse(written ?? "[]");
      if (event.target.closest(".keypad, #result") && isTaken(event, name, given)) {
        event.preventDefault();
        event.stopPropagation();
      } else if (name) {
        event.preventDefault();
        act(name, ...given);
      }
    },
    true,
  );
}

/** Return what tells, after they have gone, which of the present keys a tap would have hit. */
export function noteKeys(root) {
  const keys = [...root.querySelectorAll(".keypad [data-do]:enabled")].map((key) => ({
    name: key.dataset.do,
    given: JSON.parse(key.dataset.with),
    box: key.getBoundingClientRect(),
  }));
  return ({ clientX: x, clientY: y }) =>
    keys.find(({ box }) => x >= box.left && x < box.right && y >= box.top && y < box.bottom);
}

/** Let a keyboard press the keys: digits, Enter to confirm, Backspace to undo, Escape to cancel. */
export function listenForKeys(root) {
  const find = (selector) => [...root.querySelectorAll(selector)].find((one) => one.offsetParent);
  const keyFor = (name) => find(`[data-key="${name}"]`);
  let first = "";
  let timer;
  // After Tab, Enter belongs to whatever has the focus.
  let tabbed = false;
  const press = (digits) => {
    clearTimeout(timer);
    first = "";
    keyFor(Number(digits))?.click();
  };
  const digit = (typed) => {
    if (first && keyFor(first + typed)) return press(first + typed);
    if (first) press(first);
    const players = root.querySelectorAll(".keypad [data-seat]");
    if (players.length) return players[typed - 1]?.click();
    if (!find(`[data-key^="${typed}"]:not([data-key="${typed}"]):enabled`)) return press(typed);
    first = typed;
    timer = setTimeout(() => press(typed), SECOND_DIGIT_MS);
  };

  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.repeat || event.altKey || event.ctrlKey || event.metaKey) return;
    if (target.matches("input, select, textarea") || !find(".keypad")) return;
    if (/^\d$/.test(key)) digit(key);
    else if (key === "Enter" && first) press(first);
    else if (key === "Enter" && !tabbed) keyFor("confirm")?.click();
    else if (key === "Backspace") keyFor("undo")?.click();
    else if (key === "Escape") find('[data-do="cancel"]')?.click();
    else {
      tabbed ||= key === "Tab";
      return;
    }
    tabbed = false;
    event.preventDefault();
  });
}
