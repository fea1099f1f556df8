from django.urls import path

from . import link_views, views

urlpatterns = [
    path("games/", views.GamesView.as_view(), name="api-games"),
    path("games/<uuid:game_id>/", views.GameView.as_view(), name="api-game"),
    path("games/<uuid:game_id>/entries/", views.EntriesView.as_view(), name="api-entries"),
    path("games/<uuid:game_id>/links/", link_views.LinksView.as_view(), name="api-links"),
    path(
        "games/<uuid:game_id>/links/<uuid:link_id>/", link_views.LinkView.as_view(), name="api-link"
    ),
]
