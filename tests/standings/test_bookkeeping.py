import pytest

from scorekeeper.games.signals import players_merged, result_changed
from scorekeeper.leagues.models import League
from scorekeeper.leagues.signals import reckoning_changed
from scorekeeper.standings.models import Result

SIGNALS = [result_changed, players_merged, reckoning_changed]


def change_everything(club):
    club.result(Al=2, Ben=1)
    club.result(Alan=2, Ben=1)
    club.api.ok("delete", club.result(Ben=2, Alan=1).path)
    club.ok("post", f"players/{club.player('Al')}/merge/", {"into": club.player("Alan")})
    club.ok("patch", body={"ranking": "places"})


def test_the_standings_rest_on_no_signal(club, monkeypatch):
    for signal in SIGNALS:
        monkeypatch.setattr(signal, "receivers", [])
    change_everything(club)
    assert club.column("points") == {"Alan": 6, "Ben": 4}


@pytest.mark.parametrize(
    ("signal", "carries"),
    [
        (result_changed, [{"game"}] * 3 + [{"game", "deleted"}]),
        (players_merged, [{"gone", "kept"}]),
        (reckoning_changed, [{"league"}]),
    ],
)
def test_a_listener_hears_of_each_change(club, signal, carries):
    heard = []

    def listen(sender, signal, **news):
        heard.append(set(news))

    signal.connect(listen)
    change_everything(club)
    signal.disconnect(listen)
    assert heard == carries


@pytest.mark.parametrize(("state", "added_up"), [("open", True), ("filling", False)])
def test_a_league_that_is_being_filled_is_added_up_only_when_read(club, state, added_up):
    League.objects.update(state=state)
    club.result(Alice=2, Ben=1)
    assert bool(Result.objects.first().career) == added_up
    assert club.column("wins") == {"Alice": 1, "Ben": 0}
