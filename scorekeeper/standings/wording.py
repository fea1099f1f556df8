"""Standings in sentences."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scorekeeper.games.models import Game
from scorekeeper.leagues.models import League, Ranking
from scorekeeper.rules.explain import game_name, ladder_headline
from scorekeeper.rules.phrases import listed

from .table import Table


def how_it_ranks(league: League) -> str:
    by = {
        Ranking.OPPONENTS: _("One point for each player you finish above, and half for a tie."),
        Ranking.PLACES: _("Points by place: %(points)s, shared on a tie.")
        % {"points": ", ".join(map(str, league.place_points))},
        Ranking.WINS: _("One point for each win. A shared first place is a win for each."),
        Ranking.SCORE: _("All scores are added up; where the lowest wins, they count as minus."),
        Ranking.SHARE: _("The average share of opponents that you finish above; a tie is half."),
        Ranking.RATING: _("By rating, which rises most when you beat strong players."),
    }
    sentences = [by[Ranking(league.ranking)]]
    if league.best_games and league.ranking != Ranking.RATING:
        best = ngettext(
            "Your best game counts.", "Your best %(games)d games count.", league.best_games
        )
        sentences.append(best % {"games": league.best_games})
    if league.minimum_games > 1:
        sentences.append(_("A place needs %(games)d games.") % {"games": league.minimum_games})
    return " ".join(sentences)


def champions(table: Table) -> str:
    names = [row.player.name for row in table.leaders]
    sentence = ngettext("%(names)s is the champion.", "%(names)s are the champions.", len(names))
    return sentence % {"names": listed(names)} if names else ""


def kind_name(game: Game) -> str:
    """Describe the games whose scores can be compared with this one's."""
    rules = game.sheet.rules
    parts = [game_name(rules), ladder_headline(rules)]
    if "scoring" in rules.changes(game.sheet.starters):
        parts.append(_("made %(made)s, missed %(missed)s") % vars(rules.scoring))
    if game.status == "ended":
        parts.append(_("ended early"))
    return " · ".join(parts)


def who_leads(table: Table) -> str:
    if not table.leaders:
        return _("Nobody has played enough games for a place yet.")
    names = listed([row.player.name for row in table.leaders])
    if len(table.leaders) > 1:
        return _("%(names)s share the lead.") % {"names": names}
    return _("%(name)s is first.") % {"name": names}


def what_changed(table: Table) -> str:
    """Say the most telling thing that the last game did to the table."""
    if len(table.leaders) != 1:
        return who_leads(table)
    [leader] = table.leaders
    if leader.movement == 0:
        return _("%(name)s stays first.") % {"name": leader.player.name}
    return _("%(name)s moves up to first.") % {"name": leader.player.name}
