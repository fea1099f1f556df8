"""The link that logs a play in the BG Stats app. The site itself never calls it."""

import json
from urllib.parse import quote

from scorekeeper.games.models import Game
from scorekeeper.rules.explain import game_name

_CREATE_PLAY = "https://app.bgstatsapp.com/createPlay.html?data="


def bg_stats_url(game: Game) -> str | None:
    """Return None until a game is over, and for one in which nothing was decided or scored."""
    sheet = game.sheet
    if sheet.current or not (sheet.has_scores or sheet.winners):
        return None
    players = dict(game.seats.values_list("number", "player"))
    began = game.created_at.astimezone(game.league.zone)
    play = {
        "sourceName": "Scorekeeper",
        "sourcePlayId": str(game.pk),
        "playDate": f"{game.played_on} {began:%H:%M:%S}",
        "game": {
            "name": game_name(sheet.rules),
            "sourceGameId": sheet.rules.preset,
            "highestWins": not sheet.rules.lowest_wins,
        },
        "players": [
            {
                "name": sheet.names[seat],
                "sourcePlayerId": str(players[seat]),
                "score": sheet.totals[seat],
                "rank": sheet.team_places[seat],
                # The Android app fails without this, so it is sent for the losers too.
                "winner": seat in sheet.winners,
            }
            for seat in sheet.contenders
            if seat in players
        ],
    }
    return _CREATE_PLAY + quote(json.dumps(play, separators=(",", ":")), safe="")
