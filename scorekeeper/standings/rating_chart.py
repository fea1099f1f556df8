from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from scorekeeper.games.display.chart import Chart, Series, line_chart
from scorekeeper.leagues.models import Player

from .models import Result, day_of
from .tally import Tally

LATEST_RESULTS = 400
# More points than this make one line no clearer on a phone.
LATEST_OF_ONE = 60


def rating_chart(results: QuerySet[Result], players: Sequence[Player]) -> Chart | None:
    """Chart these players' ratings after each of the latest games."""
    most = LATEST_OF_ONE if len(players) == 1 else LATEST_RESULTS
    newest = results.filter(player__in=players).order_by("-order")[:most]
    rows = list(newest.values_list("player", "number", "order", "career"))[::-1]
    days = {number: day_of(order) for _player, number, order, _career in rows}
    if len(days) < 2:
        return None
    series = [
        Series(player.name, style, points)
        for style, player in enumerate(players)
        if (
            points := [
                (n, Tally(**tally).rating.ordinal) for pk, n, _o, tally in rows if pk == player.pk
            ]
        )
    ]
    numbers = sorted(days)
    marked = {numbers[0], numbers[-1], *([numbers[len(numbers) // 2]] if len(numbers) > 6 else [])}
    return line_chart(series, [(n, date_format(days[n], _("j M y"))) for n in sorted(marked)])
