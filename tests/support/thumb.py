"""A thumb that aims first and taps later, at whatever is there by then."""

from tests.support.pad import Pad

_HELPERS = """
const pause = (ms) => new Promise((done) => setTimeout(done, ms));
const aim = (target, [across, down] = [0.5, 0.5]) => {
  const { x, y, width, height } = target.getBoundingClientRect();
  return [x + width * across, y + height * down];
};
const key = (name) => document.querySelector(`[data-key="${name}"]`);
// `at` is when the finger came down, as a real event says even if the page is busy.
const tap = ([clientX, clientY], at = performance.now()) => {
  const there = document.elementFromPoint(clientX, clientY);
  const control = there.closest("button, a");
  const words = control?.textContent.trim() ?? "";
  const how = { bubbles: true, cancelable: true, detail: 1, clientX, clientY };
  const click = new MouseEvent("click", how);
  Object.defineProperty(click, "timeStamp", { value: at });
  if (!control?.disabled) there.dispatchEvent(click);
  return words;
};
const until = async (holds) => { while (!holds()) await pause(5); };
"""


def _script(arguments, body):
    return f"async ({arguments}) => {{ {_HELPERS} {body} }}"


class Thumb(Pad):
    def twice(self, target, gap, at=(0.5, 0.5), once_there="body"):
        """Tap one spot twice, and return the words on what the second tap hit."""
        found = self.page.locator(target) if isinstance(target, str) else target
        body = """
          const [spot, first] = [aim(target, at), performance.now()];
          tap(spot, first);
          await pause(gap);
          await until(() => document.querySelector(there)?.offsetHeight);
          return tap(spot, first + gap);"""
        return found.evaluate(_script("target, [gap, at, there]", body), [gap, at, once_there])

    def twice_over_pages(self, button):
        """Tap a button, and the same spot once the next page is there. Return what that hit."""
        box = button.bounding_box()
        spot = [box["x"] + 30, box["y"] + box["height"] / 2]
        second = _script("spot", "await until(() => key('undo')); window.hit = tap(spot, 300);")
        self.page.add_init_script(f"({second})({spot})")
        self.page.mouse.click(*spot)
        return self.page.wait_for_function("() => window.hit").json_value()

    def steadily(self, keys, gap):
        body = "for (const name of keys) { tap(aim(key(name))); await pause(gap); }"
        self.page.evaluate(_script("[keys, gap]", body), [keys, gap])

    def tap_after_turn(self, move_on, *keys, gap):
        """Aim at keys, and tap them `gap` ms apart once `move_on` has changed the prompt."""
        body = """
          const prompt = () => document.querySelector(".keypad h2").textContent;
          const [spots, before] = [keys.map((name) => aim(key(name), [0.4, 0.3])), prompt()];
          window.tapped = until(() => prompt() !== before).then(async () => {
            const changed = performance.now();
            for (const [index, spot] of spots.entries()) {
              await pause(gap);
              tap(spot, changed + gap * (index + 1));
            }
          });"""
        self.page.evaluate(_script("[keys, gap]", body), [keys, gap])
        move_on()
        self.page.evaluate("window.tapped")

    @staticmethod
    def together(phones, name, gap, again=None):
        """Both aim at a key. The second taps `gap` ms after the first, and each maybe `again`."""
        body = """
          const spot = aim(key(name), [0.35, 0.3]);
          window.tapAt = async (wait, again) => {
            const at = performance.now() + wait;
            await pause(wait);
            tap(spot, at);
            if (again) await pause(again).then(() => tap(spot, at + again));
            // Nobody bids while the second half of a double tap could still come.
            await pause(again ? Math.max(270, 460 - again) : 270);
          };"""
        for _ in range(200):
            if len({phone.page.locator("#play").inner_text() for phone in phones}) == 1:
                break
            phones[0].page.wait_for_timeout(25)
        for phone in phones:
            phone.page.evaluate(_script("name", body), name)
        for phone, wait in zip(phones[::-1], (gap, 0), strict=True):
            phone.page.evaluate("(when) => { window.tapped = tapAt(...when); }", [wait, again])
        for phone in phones:
            phone.page.evaluate("window.tapped")
        for phone in phones:
            phone.page.wait_for_selector('[data-unsent="0"], .sides')
            if phone.page.locator(".sides").count():
                phone.page.wait_for_timeout(600)
                phone.press("Keep the sheet’s")
                phone.saved()
