from django.urls import include, path

from . import account_views, export_views, import_views

of_a_league = [
    path("imports/", import_views.ImportsView.as_view(), name="api-imports"),
    path("imports/<uuid:import_id>/", import_views.ImportView.as_view(), name="api-import"),
    path(
        "imports/<uuid:import_id>/corrections/",
        import_views.CorrectionsView.as_view(),
        name="api-import-corrections",
    ),
    path(
        "imports/<uuid:import_id>/store/", import_views.StoreView.as_view(), name="api-import-store"
    ),
    path(
        "imports/<uuid:import_id>/sheet/", import_views.SheetView.as_view(), name="api-import-sheet"
    ),
    path("export/<slug:ending>/", export_views.LeagueFileView.as_view(), name="api-export-league"),
    path(
        "standings/export/<slug:ending>/",
        export_views.StandingsFileView.as_view(),
        name="api-export-standings",
    ),
    path("archive/", export_views.ArchiveView.as_view(), name="api-archive"),
]

urlpatterns = [
    path("leagues/<uuid:league_id>/", include(of_a_league)),
    path(
        "games/<uuid:game_id>/export/<slug:ending>/",
        export_views.GameFileView.as_view(),
        name="api-export-game",
    ),
    path("restores/", export_views.RestoresView.as_view(), name="api-restores"),
    path("restores/<uuid:restore_id>/", export_views.RestoreView.as_view(), name="api-restore"),
    path("account/", account_views.AccountView.as_view(), name="api-account"),
    path("account/data/", account_views.DataView.as_view(), name="api-account-data"),
    path("account/delete/", account_views.DeleteView.as_view(), name="api-account-delete"),
    path("account/tokens/", account_views.TokensView.as_view(), name="api-tokens"),
    path("account/tokens/<int:token_id>/", account_views.TokenView.as_view(), name="api-token"),
]
