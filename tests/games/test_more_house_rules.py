"""Lost tricks, captures, trumps that count more, doubling, and Skull King."""

import pytest

from scorekeeper.rules.house_rules import read_extras, read_streak
from tests.support.entries import FOUR, bid, entry, extra, tricks, whole
from tests.support.new_rules import CASES

THREE = FOUR[:3]


def double(hand, seat, value=True):
    return entry("double", hand=hand, seat=seat, value=value)


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_a_worked_hand(api, case):
    game, last = api.start(FOUR[: len(case.totals)], **case.rules), len(case.hands)
    game.enter(*(whole(number, *hand) for number, hand in enumerate(case.hands, 1)))
    notes = [extra(last, 0, name, 1) for name in case.captures]
    notes += [double(last, seat) for seat in case.doubles]
    notes += [entry("trump", hand=last, value=case.trump, correct=True)] if case.trump else []
    game.enter(*notes)
    assert game.totals == case.totals
    assert not any(game.column("flags"))


@pytest.mark.parametrize(
    ("players", "last"), [(2, [8, 9, 10]), (7, [8, 9, 10]), (8, [8, 8, 8]), (9, [7, 7, 7])]
)
def test_skull_king_has_ten_hands_as_large_as_the_pack_allows(api, players, last):
    game = api.start([f"Pirate {n}" for n in range(players)], preset="skull-king")
    assert game.column("cards") == [1, 2, 3, 4, 5, 6, 7, *last]
    assert set(game.column("trump")) == {"black"}


def test_rascal_scoring_pays_half_for_one_off(api):
    game = api.start(THREE, preset="skull-king", ladder=[5], scoring="rascal")
    game.enter(whole(1, [2, 2, 2], [2, 3, 0]))
    assert game.totals == [50, 25, 0]


def test_only_so_many_tricks_may_be_lost_and_none_gained(api):
    game = api.start(THREE, ladder=[4, 4], lost_tricks=1)
    for took in ([1, 1, 0], [3, 1, 1]):
        assert game.refusal(whole(1, [1, 1, 1], took))["code"] == "tricks-total"
    game.enter(whole(1, [1, 1, 1], [1, 1, None]))
    assert game.get()["turn"]["seat"] == 2
    assert game.enter(tricks(1, 2, 1))["hands"][0]["flags"] == []


def test_the_table_shares_a_supply_in_each_hand(api):
    game = api.start(THREE, preset="skull-king", ladder=[5, 5])
    game.enter(whole(1, [2, 2, 1], [2, 2, 1]), extra(1, 0, "Coloured 14", 2))
    refused = game.refusal(extra(1, 1, "Coloured 14", 2))
    assert refused["code"] == "out-of-range"
    assert "the pack has 3, and the others have 2" in refused["detail"]
    game.enter(extra(1, 1, "Coloured 14", 1), extra(2, 1, "Coloured 14", 3))
    assert game.totals == [60, 50, 20]


def test_a_small_hand_ends_a_run(api):
    streak = {"length": 2, "made": 5, "from": 2}
    game = api.start(FOUR[:2], ladder=[2, 1, 2, 2], hook=False, streak=streak)
    game.enter(*(whole(n, [0, 0], [0, c]) for n, c in enumerate([2, 1, 2, 2], 1)))
    assert [hand[0] for hand in game.column("streaks")] == [None, None, None, 5]


def test_trumps_count_on_top_of_a_blind_hand(api):
    rules = {"ladder": [1], "blind_rounds": ["blind"], "trump_multipliers": {"spades": 3}}
    assert api.start(trumps=["spades"], **rules).column("multiplier") == [3, 6]
    assert api.start(trumps="turned", **rules).column("multiplier") == [1, 2]


def test_a_double_can_be_taken_back_and_is_limited(api):
    game = api.start(THREE, ladder=[2, 2, 2], doubling={"times": 3, "most": 1})
    game.enter(double(1, 2), whole(1, [1, 0, 0], [2, 0, 0]))
    assert (game.totals, game.hand(1)["doubled"]) == ([0, 10, 30], [2])
    assert game.refusal(double(2, 2))["code"] == "out-of-range"
    assert game.refusal(double(3, 0))["code"] == "out-of-turn"
    game.enter(double(1, 2, value=False), double(2, 2), bid(2, 1, 0))
    assert game.totals == [0, 10, 10]
    assert api.start().refusal(double(1, 0))["status"] == 400


def test_a_teams_hand_is_doubled_once(api):
    game = api.start(ladder=[3], teams="opposite", doubling={"times": 2, "most": None})
    game.enter(double(1, 0), double(1, 2), whole(1, [1, 0, 1, 0], [2, 1, 0, 0]))
    assert game.totals == [24, 0, 24, 0]


COIN = {"name": "Coin", "points": 1, "most": 1}


@pytest.mark.parametrize(
    ("rules", "says"),
    [
        ({"lost_tricks": 5}, "from 0 to 4"),
        ({"extras": [COIN | {"when": "missed"}]}, "always, made"),
        ({"extras": [COIN | {"supply": 0}]}, "from 1 to 40"),
        ({"extras": [COIN | {"name": f"{n}"} for n in range(13)]}, "0 to 12"),
        ({"extras": [COIN | {"when": "made"}], "bids": False}, "Let every extra always count"),
        ({"streak": {"length": 2, "from": 0}}, "from 1 to 40"),
        ({"trump_multipliers": {"swords": 2}}, "Use: hearts"),
        ({"trump_multipliers": {"spades": 0}}, "from 1 to 10"),
        ({"doubling": {"times": 1}}, "from 2 to 10"),
    ],
)
def test_bad_rules_say_what_to_change(api, rules, says):
    reply = api.call("post", "games/", {"players": FOUR, "rules": rules})
    assert (reply.status_code, says in reply.json()["detail"]) == (400, True), reply.json()


def test_streaks_and_extras_are_still_triples_to_a_program(api):
    length, made, missed = read_streak({"length": 3, "made": 5, "from": 2})
    ((name, points, most),) = read_extras([COIN | {"supply": 2}])
    assert (length, made, missed, name, points, most) == (3, 5, 0, "Coin", 1, 1)
    assert api.start(extras=[COIN]).get()["rules"]["extras"] == [COIN]
