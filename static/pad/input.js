// Taps and key presses, passed on as actions.

const DOUBLE_TAP_MS = 250;
const FINGER_PX = 20;
// Short, because a 1 and then a 0 are more often two bids than one.
const SECOND_DIGIT_MS = 350;

/** Call `act(name, ...arguments)` for each tap on an element with data-do. */
export function listenForTaps(root, act) {
  let last = { at: -DOUBLE_TAP_MS };
  root.addEventListener("click", (event) => {
    const target = event.target.closest("[data-do]");
    if (!target) return;
    event.preventDefault();
    const { do: name, with: given } = target.dataset;
    const tap = { at: event.timeStamp, what: name + given, x: event.clientX, y: event.clientY };
    // The keypad changes under the finger, so a bounce may land on another button.
    const sameSpot = event.detail > 0 && Math.hypot(tap.x - last.x, tap.y - last.y) < FINGER_PX;
    if (tap.at - last.at < DOUBLE_TAP_MS && (tap.what === last.what || sameSpot)) return;
    last = tap;
    act(name, ...JSON.parse(given));
  });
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
