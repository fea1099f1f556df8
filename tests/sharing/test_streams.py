import pytest

from tests.support.entries import bid, taps
from tests.support.leagues import Club
from tests.support.server import Server
from tests.support.stream import Stream


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    """Two processes on one database."""
    folder = tmp_path_factory.mktemp("streams")
    site = {"DJANGO_SETTINGS_MODULE": "tests.support.league_page"}
    with Server(folder, **site) as first, Server(folder, **site) as second:
        yield first, second
    assert "Traceback" not in first.log.read_text()


@pytest.fixture(scope="module")
def api(servers):
    return servers[0].api("scorer@example.com")


@pytest.fixture(params=["same process", "another process"])
def server(request, servers):
    return servers[request.param == "another process"]


def test_an_event_comes_on_connecting_and_after_each_change(api, server):
    game = api.start()
    game.enter(bid(1, 0, 1))
    with Stream(server, game.link("watch")["events_url"]) as stream:
        assert stream.response.headers["Content-Type"].startswith("text/event-stream")
        assert "Content-Encoding" not in stream.response.headers
        assert stream.next() == (1, {"version": 1, "status": "playing"})
        game.revoke(game.link("score"))
        game.enter(bid(1, 1, 1))
        assert stream.next()[0] == 2


def test_revoking_ends_that_links_streams_and_deleting_ends_all(api, server):
    game = api.start()
    gone, kept = game.link("watch"), game.link("watch")
    with (
        Stream(server, gone["events_url"]) as ends,
        Stream(server, kept["events_url"] + "?view=watch") as stays,
    ):
        assert (ends.next()[0], stays.next()[0]) == (0, 0)
        game.revoke(gone)
        game.enter(bid(1, 0, 1))
        assert ends.next() is None
        assert "Bids total 1 so far" in stays.next()[1]["html"]
        assert server.request("GET", gone["events_url"])[0] == 404
        api.ok("delete", game.path)
        assert stays.next() is None


def test_a_page_follows_a_league_and_is_drawn_once_for_all(api, servers, server):
    club = Club(api)
    games = [club.start(["Alice", "Bob"]), club.start(["Cem", "Dee"])]
    with (
        Stream(server, f"/room/{club.id}/hall/Alice/events/") as alice,
        Stream(server, f"/room/{club.id}/hall/Bob/events/?patches") as bob,
    ):
        assert shown(alice, "hall Print 0")
        assert shown(bob, "hall Print 0")
        for number, game in enumerate(games, 1):
            game.enter(bid(1, 0, 1))
            assert shown(alice, f"hall Print {number}") == shown(bob, f"hall Print {number}")
        servers[0].request("GET", f"/retire/{club.id}/Bob/")
        assert bob.next() is None
        assert shown(alice, "hall Print 2")
        api.ok("delete", club.path)
        assert shown(alice, "never") is None


@pytest.mark.parametrize("view", ["watch", "screen"])
def test_patches_add_up_to_what_a_program_gets_whole(api, server, view):
    game = api.start(["Zoë 🂡", 'B "\\" <b>', "[data: ]"], top=2)
    path = f"{game.link('watch')['events_url']}?view={view}"
    with Stream(server, path) as program, Stream(server, f"{path}&patches") as page:
        assert page.next() == program.next()
        for version, tap in enumerate(taps(1, 2, 3), 1):
            before = page.received
            game.enter(tap)
            assert page.until(version) == program.until(version)
            assert page.received - before < 2000
        assert program.received > 4 * page.received
        api.ok("delete", game.path)
        assert page.next() is None
        assert page.gzip.eof


def test_a_new_name_is_heard_of(api, server):
    club = Club(api)
    game = club.start(["Alice", "Bob"])
    with Stream(server, game.link("watch")["events_url"] + "?view=watch&patches") as stream:
        stream.next()
        club.ok("patch", f"players/{club.player('Bob')}/", {"name": "Robert"})
        assert "Robert" in stream.next()[1]["html"]


def shown(stream, start):
    while event := stream.next():
        if event[1]["html"].startswith(start):
            return event[1]["html"]
    return None


def test_ctrl_c_ends_open_streams(tmp_path):
    with Server(tmp_path) as server:
        link = server.api("scorer@example.com").start().link("watch")
        with Stream(server, link["events_url"]) as stream:
            stream.next()
            server.stop()
            assert stream.next() is None
    assert "Traceback" not in server.log.read_text()
