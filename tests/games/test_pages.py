"""The game's pages as a browser without JavaScript uses them."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.entries import FOUR, bid, entry, sweep, whole
from tests.support.pages import Page


def tap(page, *keys):
    for key in keys:
        page = page.key(key)
    return page


def test_a_whole_game(api, phone):
    game = api.start(ladder=[2, 1], forehead=True)
    page = tap(Page.open(phone, game.url), 1, 0, 0)
    assert "Dev can’t bid 1" in page.text(".keypad")
    assert page.soup.select_one('[data-key="1"]').has_attr("disabled")
    page = tap(page, 2, 1, 0, 0)
    assert page.texts(".points") == ["+11", "+10", "+10", "+0"]
    page = page.key("confirm")
    assert "Forehead hand" in page.text()
    page = tap(page, 0, 0, 0, 0, 1, "confirm")
    assert page.text("h1") == "Alice wins by 1"
    assert page.press("Undo scoring hand 2").text(".keypad h2") == "Check hand 2"


def test_a_key_sent_twice_counts_once_and_a_stale_page_is_told(api, phone):
    game = api.start()
    page = Page.open(phone, game.url)
    page.key(2)
    assert page.key(2).text(".keypad h2") == "Ben bids"
    assert "already says: Alice bid 2" in page.key(3).text()


def test_the_hook_can_be_recorded_anyway(api, phone):
    game = api.start(top=1)
    page = tap(Page.open(phone, game.url), 0, 0, 0).press("Record anyway")
    assert game.hand(1)["flags"] == ["hook"]
    assert "! marks a hand" in page.text("#sheet")


def test_correcting_a_hand_and_reading_the_history(api, phone):
    game = api.start(top=2)
    game.enter(sweep(1, 2), bid(2, 1, 1))
    form = Page.open(phone, f"{game.url}hands/1/")
    refused = form.press("Save", **{"tricks-0": 1})
    assert "1 trick is missing" in refused.text()
    refused.press("Save", **{"tricks-1": 1, "trump": "clubs"})
    assert (game.totals, game.hand(1)["trump"]) == ([0, 0, 10, 10], "clubs")

    history = Page.open(phone, f"{game.url}history/")
    assert "Alice took 1 (was 2), Ben took 1 (was 0), Trumps: Clubs Hand 1 · Sam" in history.text()
    assert "Undid: Alice took 1" in history.press("Undo").text()
    assert game.totals == [0, 10, 10, 10]


def test_a_correction_can_be_recorded_anyway(api, phone):
    game = api.start(top=2)
    game.enter(sweep(1, 2))
    Page.open(phone, f"{game.url}hands/1/").press("Save", **{"tricks-0": 1}).press("anyway")
    assert game.hand(1)["flags"] == ["tricks-total"]


def test_changing_the_deal(api, phone):
    game = api.start(top=3)
    form = Page.open(phone, f"{game.url}deal/")
    table = form.press("Save", dealer=1, cards=5, out=[0])
    assert (table.text("h1"), table.texts(".seats bdi")) == ("5 cards", ["Cara", "Dev", "Ben"])
    form.follow("Later deal").press("Save", cards=4)
    assert game.column("cards")[:3] == [5, 4, 1]


def test_leaving_and_ending_early(api, phone):
    game = api.start(top=3)
    game.enter(sweep(1, 3))
    table = Page.open(phone, f"{game.url}leave/").press("Deal them out", seat=1)
    assert "Ben" not in table.texts(".seats bdi")
    result = Page.open(phone, f"{game.url}end/").press("End the game")
    assert "ended early" in result.text()
    assert Page.open(phone, f"{game.url}join/").url == game.url


def test_a_form_sent_twice_counts_once(api, phone):
    game = api.start()
    form = Page.open(phone, f"{game.url}adjust/")
    for points in (10, 10, 3):
        form.press("Put it", seat=0, points=points)
    assert game.totals[0] == -13


def test_the_sheet_shows_made_missed_and_running_totals(api, phone):
    game = api.start(top=2)
    game.enter(whole(1, [1, 2, 0, 0], [1, 1, 0, 0]), whole(2, [0, 0, 0, 0], ["missed", 0, 0, 0]))
    page = Page.open(phone, f"{game.url}chart/")
    assert page.texts(".sheet tbody td")[:8] == [
        *("1 11", "2/1 0", "0 10", "0 10"),
        *("0/✗ 11", "0 10", "0 20", "0 20"),
    ]
    assert page.texts(".series text") == ["Cara", "Dev", "Alice", "Ben"]


def test_home_lists_games_in_progress_first_in_a_flat_number_of_queries(api, phone):
    assert "No games yet" in Page.open(phone, "/").text()
    api.start(["Playing", "On"])
    with CaptureQueriesContext(connection) as one:
        phone.get("/")
    queries = len(one)
    for _ in range(20):
        api.start().enter(entry("end"))
    with CaptureQueriesContext(connection) as many:
        home = Page.open(phone, "/")
    assert len(many) == queries
    assert home.texts("h2") == ["In progress", "Finished"]
    assert "Playing" in home.texts(".game-card")[0]
    assert len(home.follow("Next").texts(".game-card")) == 1


def test_renaming_and_deleting(api, phone):
    game = api.start()
    form = Page.open(phone, f"{game.url}rename/")
    assert "tell them apart" in form.press("Save", **{"seat-0": "ben"}).text()
    assert [player["name"] for player in game.get()["players"]] == FOUR
    form.press("Save", name="Boxing Day", **{"seat-0": "Alicia"})
    assert "Alicia 0" in Page.open(phone, "/").text()
    assert "Boxing Day" in Page.open(phone, "/").text()
    assert "No games yet" in Page.open(phone, f"{game.url}delete/").press("Delete").text()


def test_a_leaver_comes_back_to_their_seat_and_score(api, phone):
    game = api.start(top=2)
    game.enter(
        sweep(1, 2), entry("leave", hand=2, seat=1), whole(2, [0, None, 0, 0], [1, None, 0, 0])
    )
    Page.open(phone, f"{game.url}join/").press("Deal them in", name="ben")
    game.enter(sweep(3, 2))
    assert game.totals == [0, 20, 30, 30]


def test_ending_early_names_the_hand_that_will_not_count(api, phone):
    game = api.start()
    game.enter(bid(1, 0, 1))
    assert "Hand 1 isn't scored yet" in Page.open(phone, f"{game.url}end/").text()


def test_the_sheet_accounts_for_a_latecomers_points(api, phone):
    game = api.start()
    game.enter(entry("join", hand=1, name="Edie", points=20))
    assert "Edie joined with 20." in Page.open(phone, game.url).text("#sheet")
