"""`make lint` checks that every text is in the catalogues. These check what is written there."""

import re

import pytest
from babel.messages.pofile import read_po
from django.conf import settings
from django.test import Client

from tests.support.entries import bid, sweep
from tests.support.pages import Page

CATALOGUES = sorted(settings.LOCALE_PATHS[0].rglob("*.po"))


def placeholders(text):
    return set(re.findall(r"%\(\w+\)\w", text))


@pytest.mark.parametrize("file", CATALOGUES, ids=lambda file: f"{file.parts[-3]}-{file.stem}")
def test_every_text_is_translated_and_keeps_its_placeholders(file):
    with file.open("rb") as written:
        for message in filter(lambda one: one.id, read_po(written)):
            english = message.id[-1] if message.pluralizable else message.id
            forms = message.string if message.pluralizable else [message.string]
            assert all(forms), english
            assert not message.fuzzy, english
            assert placeholders(forms[0]) <= placeholders(forms[-1]) == placeholders(english), (
                english
            )


def test_each_watcher_reads_their_own_language_and_can_change_it(api):
    game = api.start(top=2)
    game.enter(sweep(1, 2))
    url = game.link("watch")["url"]
    german = Page.open(Client(headers={"Accept-Language": "de-AT"}), url)
    assert (german.text("h1"), german.texts(".who b")[-1]) == ("1 Karte", "Geber")
    dutch = german.follow("Nederlands")
    assert (dutch.url, dutch.text("h1"), dutch.texts(".who b")[-1]) == (url, "1 kaart", "deler")
    assert german.client.get(f"{url}result.png").content != Client().get(f"{url}result.png").content


def test_the_rules_refuse_in_the_readers_language(api):
    game = api.start()
    api.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "de"
    assert "ansagen" in game.refusal(bid(1, 1, 0))["detail"]


def test_changing_language_never_leads_to_another_site(client):
    assert client.get("/accounts/language/de/?next=https://elsewhere.example/")["Location"] == "/"
