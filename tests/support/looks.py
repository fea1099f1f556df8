"""What every page must be, whatever it shows."""

from axe_playwright_python.sync_playwright import Axe

SMALL = {"width": 360, "height": 740}

_TOO_SMALL = """() => [...document.querySelectorAll("button, summary, select, input, a")]
  .filter((one) => one.checkVisibility() && !one.closest("p"))
  .filter((one) => {
    const { width, height } = one.getBoundingClientRect();
    return Math.min(width, height) < (one.matches(".cell") ? 32 : 43.9);
  })
  .map((one) => one.outerHTML.slice(0, 120))"""


def check_looks(page):
    """Nothing for axe to find in either theme, no small target, and nothing sticking out."""
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        results = Axe().run(page)
        assert results.violations_count == 0, f"{page.url}, {theme}: {results.generate_report()}"
    assert page.evaluate(_TOO_SMALL) == [], page.url
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
