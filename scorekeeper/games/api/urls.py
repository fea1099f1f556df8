from django.urls import include, path

from . import link_views, player_views, views

players = [
    path("", player_views.PlayersView.as_view(), name="api-players"),
    path("<uuid:player_id>/", player_views.PlayerView.as_view(), name="api-player"),
    path("<uuid:player_id>/merge/", player_views.MergeView.as_view(), name="api-merge"),
    path("<uuid:player_id>/claim/", player_views.ClaimView.as_view(), name="api-claim"),
]

urlpatterns = [
    path("leagues/<uuid:league_id>/players/", include(players)),
    path("games/", views.GamesView.as_view(), name="api-games"),
    path("games/<uuid:game_id>/", views.GameView.as_view(), name="api-game"),
    path("games/<uuid:game_id>/entries/", views.EntriesView.as_view(), name="api-entries"),
    path("games/<uuid:game_id>/chances/", views.ChancesView.as_view(), name="api-chances"),
    path("games/<uuid:game_id>/links/", link_views.LinksView.as_view(), name="api-links"),
    path(
        "games/<uuid:game_id>/links/<uuid:link_id>/", link_views.LinkView.as_view(), name="api-link"
    ),
]
