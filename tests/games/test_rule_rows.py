"""The four rows of the set-up, with no JavaScript."""

import pytest

from scorekeeper.games.forms.rules import RulesForm
from scorekeeper.games.forms.variants import VARIANTS
from scorekeeper.games.models import Game
from scorekeeper.rules.scoring import SCORINGS, Scoring
from tests.games.test_family_pages import NEW, deal, latest_rules
from tests.games.test_rules_in_words import set_up
from tests.support.entries import FOUR
from tests.support.pages import Page, form_data


def test_every_field_stands_once_on_the_page(db, client):
    soup = Page.open(client, NEW).soup
    drawn = {field["name"] for field in soup.select("input[name]")}
    assert {name for name in RulesForm.base_fields.keys() - drawn if "team_" not in name} == {
        *VARIANTS
    }
    ids = [one["id"] for one in soup.select("[id]")]
    assert len(ids) == len(set(ids))


def test_filled_in_sentences_are_stored_as_formulas_and_offered_again(phone):
    deal(phone, made_base=0, made_each=10, zero_base=5, miss="minus", miss_each=-5)
    assert latest_rules().scoring == Scoring("5 if bid == 0 else 10 * tricks", "-5 * off")
    again = form_data(Page.open(phone, NEW).soup)
    shown = [again[name][0] for name in ("scoring", "made_each", "zero_base", "miss", "miss_each")]
    assert shown == ["sentences", "10", "5", "minus", "5"]


@pytest.mark.parametrize(
    ("typed", "scoring"),
    [
        ({"made_base": 20}, Scoring("20 + tricks", "0")),
        ({"missed": "−2 × off"}, Scoring("10 + tricks", "-2 * off")),
        ({"missed": "-2 x off x (bid + 1)"}, Scoring("10 + tricks", "-2 * off * (bid + 1)")),
        (
            {"preset": "skull-king", "scoring": "sentences"},
            Scoring(SCORINGS["skull-king"].made, "-10 * off"),
        ),
        ({"made_base": 20, "scoring": "squares"}, SCORINGS["squares"]),
        ({"preset": "wizard", "miss_each": 5}, Scoring("20 + 10 * tricks", "-5 * off")),
    ],
)
def test_the_way_of_scoring_that_was_touched_counts(phone, typed, scoring):
    deal(phone, **typed)
    assert latest_rules().scoring == scoring


def test_a_formula_stays_as_it_was_written(phone):
    written = {"made": "(bid + 2) * 5", "missed": "0"}
    set_up(phone, scoring=written).press("Deal", player=FOUR)
    assert Game.objects.get().rules["scoring"] == written


def test_skull_kings_variants_go_on_and_off(phone):
    def played():
        return latest_rules().scoring.name, {extra.when for extra in latest_rules().extras}

    set_up(phone, preset="skull-king").press("Deal", player=FOUR, rascal="on", captures_always="on")
    assert played() == ("rascal", {"always"})
    deal(phone, rascal="")
    assert played() == ("skull-king", {"always"})
    deal(phone, captures_always="")
    assert latest_rules().changes(4) == {"preset": "skull-king"}


@pytest.mark.parametrize(
    ("rules", "offered"),
    [
        ({"suits": "german"}, "Hearts, Bells, Acorns, Leaves, No trumps"),
        ({"preset": "skull-king"}, "No trumps, Green, Yellow, Purple, Black"),
        (
            {"suits": ["red", "blue"], "trumps": ["black"], "trump_multipliers": {"spades": 2}},
            "Spades, No trumps, Red, Blue, Black",
        ),
    ],
)
def test_the_trumps_that_can_count_more_are_the_tables_own(phone, rules, offered):
    assert ", ".join(set_up(phone, **rules).texts("#multipliers > :not([hidden]) label")) == offered


@pytest.mark.parametrize(
    ("made", "missed", "said"),
    [(5, 0, "+5 if made."), (0, -5, "−5 if missed."), (5, -5, "+5 if made, −5 if missed.")],
)
def test_a_streak_names_only_the_points_that_it_has(phone, made, missed, said):
    page = set_up(phone, streak={"length": 3, "made": made, "missed": missed})
    assert f"3 in a row: {said}" in page.text("#said-scoring")
