from django.urls import include, path

from .views import account, exports, imports, restores

of_a_league = [
    path("imports/", imports.imports, name="imports"),
    path("imports/<uuid:import_id>/", imports.one_import, name="import"),
    path("imports/<uuid:import_id>/columns/", imports.columns, name="import-columns"),
    path("imports/<uuid:import_id>/undo/", imports.undo_import, name="import-undo"),
    path("export/", exports.exports, name="exports"),
    path("export/<slug:ending>/", exports.league, name="export-league"),
    path("standings/export/<slug:ending>/", exports.standings, name="export-standings"),
    path("archive/", exports.archive, name="archive"),
]

urlpatterns = [
    path("leagues/<uuid:league_id>/", include(of_a_league)),
    path("games/<uuid:game_id>/export/<slug:ending>/", exports.game, name="export-game"),
    path("restores/", restores.restores, name="restores"),
    path("restores/<uuid:restore_id>/", restores.one_restore, name="restore"),
    path("accounts/data/", account.data, name="account-data"),
    path("accounts/export/", exports.account, name="export-account"),
    path("exports/<uuid:export_id>/", exports.prepared, name="prepared"),
    path("exports/<uuid:export_id>/file/", exports.prepared_file, name="prepared-file"),
    path("accounts/delete/", account.delete, name="account-delete"),
]
