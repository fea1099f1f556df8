from django.urls import include, path

from . import views

of_a_league = [
    path("standings/", views.StandingsView.as_view(), name="api-standings"),
    path("records/", views.RecordsView.as_view(), name="api-records"),
    path(
        "players/<uuid:player_id>/statistics/",
        views.StatisticsView.as_view(),
        name="api-statistics",
    ),
]

urlpatterns = [
    path("leagues/<uuid:league_id>/", include(of_a_league)),
    path("games/<uuid:game_id>/highlights/", views.HighlightsView.as_view(), name="api-highlights"),
    path("account/record/", views.OwnRecordView.as_view(), name="api-own-record"),
]
