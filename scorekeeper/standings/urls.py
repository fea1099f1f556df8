from django.urls import include, path

from .views import league, me, players
from .visits import for_members, for_the_public

of_a_league = [
    path("", for_members(league.standings), name="league"),
    path("games/", for_members(league.games), name="league-games"),
    path("records/", for_members(league.records), name="records"),
    path("players/", for_members(players.players), name="players"),
    path("players/<uuid:player_id>/", for_members(players.player), name="player"),
]
of_a_public_link = [
    path("", for_the_public(league.standings), name="public-league"),
    path("games/", for_the_public(league.games), name="public-games"),
    path("records/", for_the_public(league.records), name="public-records"),
]

urlpatterns = [
    path("me/", me.me, name="me"),
    path("leagues/<uuid:league_id>/", include(of_a_league)),
    path("standings/<slug:token>/", include(of_a_public_link)),
]
