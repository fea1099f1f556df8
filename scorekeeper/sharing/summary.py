"""A game in a few words, for a chat."""

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from scorekeeper.games.display import captions
from scorekeeper.games.display.sheet_rows import standings
from scorekeeper.games.models import Game
from scorekeeper.rules.explain import result_headline
from scorekeeper.rules.names import short_names
from scorekeeper.standings.highlights import highlights_of


def headline(game: Game, room: int | None = None) -> str:
    """Name the hand in progress or the winners, each in at most `room` letters if that is given."""
    sheet = game.sheet
    if sheet.current:
        return captions.hand_title(sheet, sheet.current)
    return result_headline(sheet.renamed(short_names(sheet.names, room)) if room else sheet)


def byline(game: Game) -> str:
    # Translators: a date, in Django's format letters
    day = date_format(game.played_on, _("j M Y"))
    return f"{game} · {day}"


def places(game: Game) -> list[str]:
    return [f"{row.place}. {row.name} {row.total}" for row in standings(game.sheet)]


def notes(game: Game) -> list[str]:
    return captions.ending_notes(game.sheet) + captions.totals_notes(game.sheet)


def story(game: Game) -> list[str]:
    return [highlight.sentence for highlight in highlights_of(game)]


def as_text(game: Game) -> str:
    return "\n".join([byline(game), headline(game), *places(game), *story(game), *notes(game)])
