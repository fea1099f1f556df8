"""What one phone does, the others show."""

import json

from playwright.sync_api import expect

from tests.support.entries import entry, whole
from tests.support.pad import Pad

NO_TRICKS = [None] * 4


def by_winners(api, **rules):
    game = api.start(top=3, **rules)
    game.enter(whole(1, [2, 0, 0, 0], NO_TRICKS))
    return game


def choose(pad, way):
    pad.tab("More")
    pad.page.get_by_label(way).click()


def took(page):
    return page.locator(".seats tbody td:nth-of-type(2)")


def test_swapped_names_reach_every_pad(page, api):
    game = api.start()
    pad = Pad(page, game.url)
    pad.keys(1)
    pad.saved()
    api.ok("patch", game.path, {"players": ["Ben", "Alice", "Cara", "Dev"]})
    pad.asks("Alice bids")
    expect(page.locator('[data-key="undo"]')).to_have_text("Undo Ben’s 1")


def test_the_rules_tab_follows_another_phone(page, api):
    game = api.start(ladder=[3, 2])
    pad = Pad(page, f"{game.url}rules/")
    game.enter(entry("deal", hand=2, cards=1))
    pad.shows("2 hands: 3, 1")


def test_each_trick_is_sent_and_outlasts_a_change_of_way(new_phone, api):
    game = by_winners(api)
    first, second = Pad(new_phone(), game.url), Pad(new_phone(), game.url)
    choose(first, "Tap the winner of each trick")
    first.player(0, 1)
    second.asks("Who won trick 3?")
    expect(took(second.page)).to_have_text(["1", "1", "0", "0"])

    first.penalty("Dev", 5)
    first.press("Undo Dev’s −5")
    first.shows("Undo Ben’s trick")
    choose(first, "Tap each player's tricks")
    first.asks("Alice took")
    expect(took(first.page)).to_have_text(["1", "1", "0", "0"])
    first.saved()
    assert (game.hand(1)["winners"], game.totals) == ([0, 1], [0] * 4)


def test_two_winners_of_one_trick_are_a_conflict(page, api):
    game = by_winners(api)
    pad = Pad(page, game.url)
    choose(pad, "Tap the winner of each trick")
    page.context.set_offline(True)
    pad.player(0)
    game.enter(entry("trick", hand=1, number=1, seat=3))
    page.context.set_offline(False)
    expect(page.locator(".sides tbody tr")).to_have_text(["Who won trick 1?DevAlice"])
    pad.press("Use this phone’s")
    pad.saved()
    assert game.hand(1)["winners"] == [0]


def test_tricks_that_the_first_release_kept_on_the_phone_are_sent(page, api):
    game = by_winners(api)
    kept = {"format": 1, "queue": [], "taps": {"winners:1": [2, 0]}, "mode": "winners"}
    page.goto("/")
    page.evaluate(f"localStorage['scorekeeper:queue:{game.id}'] = '{json.dumps(kept)}'")
    pad = Pad(page, game.url)
    pad.asks("Who won trick 3?")
    pad.saved()
    assert game.hand(1)["winners"] == [2, 0]


def test_a_miss_is_not_called_saved_and_is_undone_in_its_turn(page, api):
    pad = Pad(page, by_winners(api).url)
    choose(pad, "Tap who missed")
    pad.player(0)
    pad.shows("Hand not scored yet")
    pad.penalty("Dev", 5)
    pad.press("Undo Dev’s −5")
    pad.shows("Undo Alice’s miss")


def test_a_known_name_joins_with_one_tap(page, api):
    api.start(["Aaron", "Ben"])
    game = api.start()
    page.goto(f"{game.url}join/")
    page.get_by_role("button", name="Aaron").click()
    expect(page.get_by_label("Name", exact=True)).to_have_value("Aaron")
