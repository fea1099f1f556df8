"""Release 0.1.0 placed and rated partners one by one."""

from typing import Any

from django.db import migrations, models
from django.db.models import F, Min, OuterRef, Subquery


def place_teams(apps: Any, schema_editor: Any) -> None:
    results = apps.get_model("standings", "Result").objects
    seats = apps.get_model("games", "Seat").objects
    own_seat = seats.filter(game=OuterRef("game"), player=OuterRef("player")).values("number")
    results.update(
        team=Subquery(own_seat),
        team_place=F("place"),
        teams=F("opponents") + 1,
        teams_tied=F("tied"),
    )

    partnered = results.filter(partners__gt=0)
    games = apps.get_model("games", "Game").objects.filter(pk__in=partnered.values("game"))
    for game_id, rules in list(games.values_list("pk", "rules")):
        rows = {row.team: row for row in results.filter(game=game_id)}
        for seat, row in rows.items():
            team = next((team for team in rules["teams"] if seat in team), [seat])
            row.team = min(one for one in team if rows[one].place == row.place)
        places = list({row.team: row.place for row in rows.values()}.values())
        for row in rows.values():
            row.team_place = 1 + sum(place < row.place for place in places)
            row.teams, row.teams_tied = len(places), places.count(row.place) - 1
            row.save(update_fields=["team", "team_place", "teams", "teams_tied"])

    # The next reader adds these leagues up again, from their first team game on.
    ledgers = apps.get_model("standings", "Ledger").objects
    for league_id, first in partnered.values_list("league").annotate(first=Min("order")):
        ledger, _created = ledgers.get_or_create(league_id=league_id)
        ledger.stale_from = first if ledger.stale_from is None else min(ledger.stale_from, first)
        ledger.save()


class Migration(migrations.Migration):
    dependencies = [("standings", "0001_initial")]

    operations = [
        *(
            migrations.AddField("result", name, models.PositiveSmallIntegerField(default=0))
            for name in ("team", "team_place", "teams", "teams_tied")
        ),
        migrations.RunPython(place_teams, migrations.RunPython.noop),
    ]
