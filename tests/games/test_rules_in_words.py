"""What the set-up, "Our rules" and the rules pages say, and in which language."""

import json
from urllib.parse import quote

import pytest
from django.utils import translation

from scorekeeper.games.forms.rule_fields import read_run, written_run
from scorekeeper.games.models import Game
from scorekeeper.rules.explain import rule_sentences
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.scoring_words import KNOWN_SCORINGS, made_sentence, missed_sentence
from scorekeeper.rules.table_rules import read_rules
from scorekeeper.rules.trumps import PATTERNS, TRUMPS
from tests.support.entries import FOUR, entry, sweep
from tests.support.pages import Page, form_data


def set_up(client, **rules):
    return Page.open(client, f"/games/new/?rules={quote(json.dumps(rules))}")


@pytest.mark.parametrize("scoring", KNOWN_SCORINGS.values(), ids=KNOWN_SCORINGS)
def test_every_known_scoring_has_words(scoring):
    assert made_sentence(scoring).startswith("A bid made")
    assert missed_sentence(scoring).startswith("A miss")


@pytest.mark.parametrize("preset", PRESETS)
def test_no_preset_shows_a_formula(api, phone, preset):
    for url in (f"/rules/{preset}/", api.start(preset=preset).url):
        assert Page.open(phone, url).texts("code") == []
    assert form_data(set_up(phone, preset=preset).soup)["scoring"] != ["own"]


def test_a_presets_scoring_is_read_back_and_can_be_borrowed(phone):
    assert "A miss scores 1 for each trick, less 5." in set_up(phone, preset="rage").text()
    set_up(phone).press("Deal", player=FOUR, scoring="rage")
    assert Game.objects.get().rules["scoring"] == {"made": "10 + tricks", "missed": "tricks - 5"}


@pytest.mark.parametrize(
    ("made", "says"),
    [("7 * bid", "A bid made scores 7 for each trick."), ("7 * bid * bid", "175")],
)
def test_a_tables_own_formula_is_never_shown_as_code(api, phone, made, says):
    rules = {"scoring": {"made": made, "missed": "0"}}
    game = api.start(**rules)
    shared = api.ok("post", "saved-rules/", {"name": "Ours", "rules": rules})["url"]
    saving = f"/saved-rules/new/?rules={quote(json.dumps(rules))}"
    pages = [Page.open(phone, url) for url in (game.url, f"{game.url}print/", shared, saving)]
    for text in (*(page.text() for page in pages), set_up(phone, **rules).text("#said-scoring")):
        assert (says in text, "A miss scores nothing." in text, made in text) == (True, True, False)


@pytest.mark.parametrize(("language", "black"), [("de", "Schwarzes Siegel"), ("nl", "Zwart zegel")])
def test_a_presets_extras_are_shown_translated_and_stored_as_they_were(phone, language, black):
    phone.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    fields = form_data(set_up(phone, preset="seven-seals").soup.select_one("#new-game"))
    assert (fields["extra_1_name"], fields["extra_1_points"]) == ([black], ["3"])
    assert (fields["saboteur_less"], fields["trump_run"][0] in {"Rot", "Rood"}) == ([black], True)
    phone.post("/games/new/", fields | {"player": FOUR})
    assert Game.objects.get().sheet.rules.changes(4) == {"preset": "seven-seals"}


@pytest.mark.parametrize("language", ["en", "de", "nl"])
@pytest.mark.parametrize("suits", PATTERNS)
def test_a_run_of_trumps_reads_as_it_was_written(language, suits):
    with translation.override(language):
        assert read_run(written_run(list(TRUMPS), suits)) == list(TRUMPS)


def test_the_usual_number_of_players_is_advice_for_set_up_only(api, phone):
    two = ["Alice", "Ben"]
    chosen = Page.open(phone, "/games/new/").press("More players", player=two)
    assert "usually for 3 to 7" in chosen.text("#read-back")
    game = api.start(two)
    for url in (game.url, f"{game.url}print/"):
        text = Page.open(phone, url).text()
        assert ("The dealer may not" in text, "usually for" in text) == (True, False)


def test_suits_means_only_hearts_and_the_like(phone):
    page = set_up(phone, preset="elfer-raus")
    assert "The colours: Red, Blue, Green and Yellow." in page.text("#read-back")
    assert {"Suits", "Kind of cards"} & set(page.texts("legend")) == {"Kind of cards"}


def test_sentences_write_a_minus_sign(api, phone):
    changes = {"preset": "seven-seals", "bids": True, "scoring": "wizard", "target": -50}
    changes["saboteur"] = {"points": -4, "less": "Black seal"}
    said = " ".join(rule_sentences(read_rules(changes, 4), 4))
    assert all(figure in said for figure in (": −10.", "reaches −50", "scores −4"))
    game = api.start(top=2)
    game.enter(sweep(1, 2), entry("join", hand=2, name="Edie", points=-5))
    assert "Edie joined with −5." in Page.open(phone, game.url).text()
    assert "Edie joins with −5" in Page.open(phone, f"{game.url}history/").text()
