"""One game in the iPhone's engine. The other browser tests use Chromium."""

import pytest

from tests.support import webkit
from tests.support.pad import PASSWORD
from tests.support.server import Server

pytestmark = [
    pytest.mark.skipif(not webkit.is_installed(), reason=webkit.HOW_TO_FIX),
    # Selenium warns of a call that it makes itself.
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),
]

EMAIL = "webkit@example.com"
_IS_KEPT = "return caches.match('/offline/', { ignoreVary: true }).then(Boolean)"


def test_a_game_is_set_up_scored_reloaded_with_no_server_and_sent(tmp_path):
    with Server(tmp_path) as server, webkit.open_webkit(tmp_path) as phone:
        phone.driver.get(f"{server.url}/games/new/")
        for number, name in enumerate(["Alice", "Ben", "Zoë"], 1):
            phone.type(f'[aria-label="Player {number}"]', name)
        phone.tap(".actions button")
        phone.type("[name=email]", EMAIL)
        phone.type("[name=password1]", PASSWORD)
        phone.tap("main form [type=submit]")
        phone.unsent(0)

        phone.shows(".keypad h2", "Ben bids")
        phone.keys(4, 3, 1, 4, 3, "confirm")
        phone.shows("h1", "9 cards")
        phone.unsent(0)

        phone.until(_IS_KEPT)
        server.stop()
        phone.keys(2, 5)
        phone.unsent(2)
        phone.driver.refresh()
        phone.unsent(2)
        phone.shows(".keypad h2", "Ben bids")
        phone.keys(1)
        phone.unsent(3)

        server.start()
        phone.unsent(0)
        game_id = phone.driver.current_url.split("/")[-2]
        game = server.api(EMAIL).ok("get", f"games/{game_id}/")
    totals = [(player["name"], player["total"]) for player in game["players"]]
    assert totals == [("Alice", 0), ("Ben", 14), ("Zoë", 13)]
    assert game["hands"][1]["bids"] == [5, 1, 2]
    assert "Traceback" not in server.log.read_text()
