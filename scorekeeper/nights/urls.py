from django.urls import include, path

from .views import league, results, room, rounds, settings, table_links

of_a_night = [
    path("", rounds.tables, name="night"),
    path("events/", rounds.events, name="night-events"),
    path("seat/", rounds.seat, name="night-seat"),
    path("take-back/", rounds.take_back, name="night-take-back"),
    path("swap/", rounds.swap, name="night-swap"),
    path("rounds/<int:number>/", rounds.earlier, name="night-round"),
    path("tables/<int:number>/", rounds.table, name="night-table"),
    path("tables/<int:number>/revoke/", settings.revoke_table, name="night-revoke-table"),
    path("here/", settings.here, name="night-here"),
    path("more/", settings.more, name="night-more"),
    path("cards/", settings.cards, name="night-cards"),
    path("screen/", settings.screen, name="night-screen"),
    path("screen/revoke/", settings.revoke_screen, name="night-revoke-screen"),
    path("end/", settings.end, name="night-end"),
    path("delete/", settings.delete, name="night-delete"),
    path("standings/", results.standings, name="night-standings"),
    path("standings/revoke/", settings.revoke_result, name="night-revoke-result"),
    path("result.png", results.picture, name="night-picture"),
    path("print/", results.printed, name="night-print"),
]
of_a_table_link = [
    path("", table_links.table_link, name="table-link"),
    path("night/", table_links.table_link, {"stay": True}, name="table-link-night"),
    path("events/", table_links.events, name="table-link-events"),
]
of_a_result_link = [
    path("", results.shared, name="shared-night"),
    path("result.png", results.shared_picture, name="shared-night-picture"),
    path("print/", results.shared, {"page": "nights/print.html"}, name="shared-night-print"),
]

urlpatterns = [
    path("leagues/<uuid:league_id>/nights/", league.nights, name="nights"),
    path("leagues/<uuid:league_id>/nights/new/", league.new_night, name="new-night"),
    path("nights/<uuid:night_id>/", include(of_a_night)),
    path("table/<slug:token>/", include(of_a_table_link)),
    path("result/<slug:token>/", include(of_a_result_link)),
    path("room/<slug:token>/", room.room, name="room"),
    path("room/<slug:token>/events/", room.events, name="room-events"),
]
