"""What is in the site's own database is trusted. What comes from outside is checked."""

import json

import pytest

from scorekeeper.games.models import Entry, Game
from scorekeeper.rules import entry_json
from scorekeeper.rules.entry_json import LONGEST_NOTE
from tests.exchange.clubs import send
from tests.support.entries import adjust, bid, sweep, undo, whole

# Each stands for an entry that one version took and a later one wouldn't, with the totals it gives.
REFUSED_TODAY = {
    "shape": (adjust(1, 0, 5, note="x" * (LONGEST_NOTE + 1)), [5, 0, 0, 0]),
    "range": (adjust(1, 0, 200_000), [200_000, 0, 0, 0]),
    "rule": (whole(1, [1, 1, 0, 0], [1, 1, 0, 0]), [11, 11, 10, 10]),
}
each_refused = pytest.mark.parametrize(
    ("old", "totals"), REFUSED_TODAY.values(), ids=list(REFUSED_TODAY)
)


def game_holding(api, club, old):
    game = api.start(league=club.id, ladder=[2, 2])
    game.enter(adjust(1, 0, 1) | {"id": old["id"]})
    Entry.objects.update(kind=old["kind"], data=old, way_back=None)
    Game.objects.update(snapshot={})
    return game


@each_refused
def test_a_stored_entry_opens_and_can_be_undone(api, phone, club, old, totals):
    game = game_holding(api, club, old)
    assert game.totals == totals
    assert phone.get(f"{game.url}history/").status_code == 200
    game.enter(undo())
    assert game.totals == [0, 0, 0, 0]


@each_refused
def test_the_same_entry_is_refused_from_the_api_and_in_an_archive(api, club, old, totals):
    game_holding(api, club, old)
    archive = api.call("get", f"{club.path}archive/").getvalue()
    assert [line["data"] for line in json.loads(archive)["games"][0]["entries"]] == [old]

    reason = api.start(ladder=[2, 2]).refusal(old)["detail"]
    assert reason in send(api, "restores/", archive).json()["failure"]
    assert Game.objects.count() == 2


def test_reading_a_stored_game_calls_no_check(api, monkeypatch):
    game = api.start(ladder=[2, 2])
    game.enter(sweep(1, 2), bid(2, 1, 1), undo())
    monkeypatch.delattr(entry_json, "_read")
    monkeypatch.delattr("scorekeeper.rules.log.judge")
    assert Game.objects.get().replay().totals == [0, 10, 10, 10]
