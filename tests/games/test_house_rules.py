import pytest

from scorekeeper.games.models import Game
from scorekeeper.rules.explain import result_headline
from tests.support.entries import adjust, bid, entry, extra, sweep, tricks, undo, whole

COIN = {"name": "Coin", "points": 2, "most": 3}
PAIRS = [[0, 2], [1, 3]]


def headline(game):
    return result_headline(Game.objects.get(pk=game.id).sheet)


@pytest.mark.parametrize(
    ("rules", "sizes"),
    [
        ({"top": 7, "step": 2, "bottom": 2}, [7, 5, 3, 5, 7]),
        ({"top": 8, "step": 3, "ladder": "up"}, [2, 5, 8]),
        ({"top": 2, "top_repeats": 2, "bottom_repeats": "players"}, [2, 2, 1, 1, 1, 1, 2, 2]),
        ({"top": 3, "bottom": 3, "top_repeats": 2}, [3, 3]),
    ],
)
def test_steps_and_repeats(api, rules, sizes):
    assert api.start(**rules).column("cards") == sizes


@pytest.mark.parametrize(
    ("rules", "says"),
    [
        ({"top": 3, "bottom": 4}, "smallest hand"),
        ({"top_repeats": "often"}, '"players"'),
        ({"top_repeats": 60}, "at most 100"),
        ({"teams": [[0, 1], [1, 2, 3]]}, "exactly one"),
        ({"teams": [[0, 1, 2, 3]]}, "two teams"),
        ({"teams": PAIRS, "scoring": {"made": "1", "missed": "1 // (bid - 11)"}}, "bid 11"),
        ({"bids": False}, "Add an extra"),
        ({"extras": [COIN, COIN]}, "name of its own"),
        ({"saboteur": {"points": 4, "less": "Coin"}}, "one of the extras"),
        ({"endless": True, "blind_rounds": ["blind"]}, "never ends"),
        ({"streak": {"made": 5}}, "streak.length"),
        ({"target": 0}, "another target"),
        ({"suits": ["pink"]}, "red"),
    ],
)
def test_impossible_house_rules(api, rules, says):
    reply = api.call("post", "games/", {"players": list("ABCD"), "rules": rules})
    assert reply.status_code == 400
    assert says in reply.json()["detail"]


def test_a_game_stored_before_these_rules_still_opens(api):
    game = api.start(top=3)
    before = game.enter(sweep(1, 3))
    old = dict(list(before["rules"].items())[:13])
    Game.objects.update(rules=old, snapshot={"format": 1})
    assert "teams" not in old
    assert game.get() == before


def test_the_hook_spares_small_hands(api):
    game = api.start(ladder=[1, 2], hook_from=2)
    game.enter(whole(1, [1, 0, 0, 0], [1, 0, 0, 0]))
    assert game.refusal(whole(2, [2, 0, 0, 0], [2, 0, 0, 0]))["code"] == "hook"


def test_when_the_dealer_bids_first_the_hook_falls_on_the_last_bidder(api):
    game = api.start(top=3, bidding="dealer-first")
    assert game.refusal(bid(1, 0, 1))["code"] == "out-of-turn"
    turn = game.enter(bid(1, 3, 1), bid(1, 0, 0), bid(1, 1, 0))["turn"]
    assert (turn["seat"], turn["forbidden"]) == (2, [2])


def test_bidding_together_has_no_order_and_no_hook(api):
    game = api.start(top=3, bidding="together")
    assert game.enter(*(bid(1, s, int(s > 0)) for s in (2, 0, 3, 1)))["turn"]["phase"] == "tricks"


def test_the_zero_limit(api):
    game = api.start(ladder=[2] * 4, zero_limit=2)
    turn = game.enter(sweep(1, 2), whole(2, [0, 1, 0, 0], [2, 0, 0, 0]))["turn"]
    assert (turn["seat"], turn["forbidden"]) == (2, [0])
    assert game.refusal(bid(3, 2, 0))["code"] == "zero-limit"
    game.enter(bid(3, 2, 0, force=True), bid(3, 3, 2), bid(3, 0, 1), bid(3, 1, 0))
    assert game.hand(3)["flags"] == ["zero-limit"]


def test_the_zero_limit_is_waived_when_the_hook_leaves_no_other_bid(api):
    game = api.start(ladder=[2, 1], zero_limit=1)
    game.enter(whole(1, [0, 1, 1, 1], [0, 1, 1, 0]))
    assert game.enter(bid(2, 1, 0), bid(2, 2, 0), bid(2, 3, 0))["turn"]["forbidden"] == [1]
    assert game.enter(bid(2, 0, 0))["hands"][1]["flags"] == []


def test_a_streak_restarts_is_not_multiplied_and_follows_a_correction(api):
    streak = {"length": 2, "made": 5, "missed": -5}
    game = api.start(ladder=[2] * 3, blind_rounds=["blind"], streak=streak)
    game.enter(*(sweep(hand, 2) for hand in range(1, 5)))
    assert [points[:2] for points in game.column("points")] == [
        [0, 10],
        [-5, 15],
        [0, 10],
        [-5, 25],
    ]
    game.enter(sweep(1, 2, winner=1) | {"correct": True})
    assert [points[:2] for points in game.column("points")] == [[10, 0], [0, 10], [-5, 15], [0, 20]]


def test_a_tie_is_played_off_until_it_breaks(api):
    game = api.start(list("ABC"), ladder=[3, 2], tie_break="extra-hand")
    game.enter(sweep(1, 3, players=3), sweep(2, 2, players=3))
    assert (game.column("cards"), game.column("dealer")) == ([3, 2, 2], [2, 0, 1])
    over = game.enter(sweep(3, 2, players=3), sweep(4, 2, players=3, winner=1))
    assert (over["status"], game.totals) == ("finished", [10, 30, 40])
    game.enter(undo(), undo(), undo())
    assert game.column("cards") == [3, 2]


def test_a_correction_that_settles_the_tie_takes_the_extra_hand_away(api):
    game = api.start(list("ABC"), ladder=[2], tie_break="extra-hand")
    game.enter(sweep(1, 2, players=3), bid(2, 1, 0))
    over = game.enter(whole(1, [0, 1, 0], [2, 0, 0], correct=True))
    assert (over["status"], len(over["hands"])) == ("finished", 1)


def test_a_target_ends_the_game_after_the_hand(api):
    game = api.start(ladder=[2], endless=True, target=30)
    assert game.enter(sweep(1, 2), sweep(2, 2), adjust(3, 1, 50))["status"] == "playing"
    assert game.enter(sweep(3, 2))["status"] == "finished"
    assert game.refusal(bid(4, 3, 0))["code"] == "game-over"


def test_an_endless_game_stops_at_the_limit_or_when_the_table_says(api):
    game = api.start(ladder=[1, 1, 1], endless=True)
    assert game.enter(*(sweep(hand, 1) for hand in range(1, 101)))["status"] == "finished"
    game = api.start(endless=True)
    assert game.enter(sweep(1, 10), entry("end"))["status"] == "finished"


def test_a_new_round_fits_the_pack_after_someone_joins(api):
    game = api.start(ladder=[13, 2], endless=True)
    game.enter(sweep(1, 13), entry("join", hand=2, name="Edie"), sweep(2, 2, players=5))
    assert game.column("cards") == [13, 2, 10, 2]


def test_partners_score_together(api):
    game = api.start(ladder=[3, 3], teams=PAIRS, scoring="ten-minus", extras=[COIN])
    game.enter(whole(1, [2, 3, 0, 3], [0, 1, 2, 0]), extra(1, 3, "Coin", 1), adjust(1, 0, -1))
    assert game.hand(1)["points"] == [11, -3, 11, -3]
    over = game.enter(sweep(2, 3, winner=1))
    assert [(p["total"], p["place"]) for p in over["players"]] == [(21, 1), (-6, 3)] * 2
    assert headline(game) == "Alice and Cara win by 27"


def test_partners_have_to_count_their_tricks(api):
    game = api.start(teams=PAIRS)
    game.enter(whole(1, [0] * 4, [None] * 4))
    assert game.refusal(tricks(1, 0, "missed"))["code"] == "out-of-range"


def test_an_extra_is_judged_like_any_entry(api):
    game = api.start(ladder=[2], blind_rounds=["blind"], extras=[COIN])
    version = game.enter(extra(1, 0, "Coin", 1))["version"]
    assert game.enter(extra(1, 0, "Coin", 1))["version"] == version
    assert game.refusal(extra(1, 0, "Coin", 2))["current"]["by"] == "Sam"
    assert game.refusal(extra(2, 0, "Coin", 1))["code"] == "out-of-turn"
    assert game.refusal(extra(1, 1, "Coin", 4))["code"] == "out-of-range"
    assert "Coin" in game.refusal(extra(1, 1, "Joker", 1))["detail"]
    game.enter(
        extra(1, 0, "Coin", 3, correct=True), sweep(1, 2), sweep(2, 2), extra(2, 1, "Coin", 1)
    )
    assert game.column("points") == [[6, 10, 10, 10], [0, 22, 20, 20]]
    assert game.hand(1)["extras"] == [{"Coin": 3}, None, None, None]
