"""A game in a few words, for a chat."""

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from scorekeeper.games.display.sheet_rows import standings
from scorekeeper.games.models import Game
from scorekeeper.rules.explain import result_headline


def headline(game: Game) -> str:
    sheet = game.sheet
    if sheet.current is None:
        return result_headline(sheet)
    facts = {"number": sheet.current.number, "hands": len(sheet.hands)}
    return (
        _("Hand %(number)s") if sheet.rules.endless else _("Hand %(number)s of %(hands)s")
    ) % facts


def byline(game: Game) -> str:
    # Translators: a date, in Django's format letters
    day = date_format(game.played_on, _("j M Y"))
    return f"{game} · {day}"


def places(game: Game) -> list[str]:
    return [f"{row.place}. {row.name} {row.total}" for row in standings(game.sheet)]


def as_text(game: Game) -> str:
    return "\n".join([byline(game), headline(game), *places(game)])
