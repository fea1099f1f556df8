from django.urls import include, path

from .forms.changes import AdjustForm, DealForm, EndForm, JoinForm, LeaveForm
from .forms.correction import CorrectionForm
from .forms.totals import TotalsForm
from .views import changes, home, league, new_game, offline, pad, records, rules_change, table

of_a_game = [
    path("", table.table, name="table"),
    path("sheet/", table.table, {"tab": "sheet"}, name="sheet"),
    path("chart/", table.table, {"tab": "chart"}, name="chart"),
    path("more/", table.table, {"tab": "more"}, name="more"),
    path("pad/", pad.pad, name="pad"),
    path("tap/", table.tap, name="tap"),
    path("chances/", table.switch_chances, name="switch-chances"),
    path("adjust/", changes.change, {"form_class": AdjustForm}, name="adjust"),
    path("join/", changes.change, {"form_class": JoinForm}, name="join"),
    path("leave/", changes.change, {"form_class": LeaveForm}, name="leave"),
    path("end/", changes.change, {"form_class": EndForm}, name="end"),
    path("totals/", changes.change, {"form_class": TotalsForm}, name="totals"),
    path("deal/", changes.change, {"form_class": DealForm}, name="deal"),
    path("hands/<int:number>/", changes.change, {"form_class": CorrectionForm}, name="correct"),
    path("hands/<int:number>/deal/", changes.change, {"form_class": DealForm}, name="deal-hand"),
    path("history/", records.history, name="history"),
    path("rules/", table.table, {"tab": "rules"}, name="our-rules"),
    path("rules/change/", rules_change.change_rules, name="change-rules"),
    path("rename/", records.rename, name="rename"),
    path("move/", records.move, name="move"),
    path("count/", league.count_game, name="count-game"),
    path("delete/", records.delete, name="delete"),
    path("again/", new_game.play_again, name="play-again"),
]
of_a_league = [
    path("games/new/", new_game.new_league_game, name="new-league-game"),
    path("games/paper/", league.paper, name="paper"),
    path("rules/", league.house_rules, name="house-rules"),
    path("players/new/", league.new_player, name="new-player"),
    path("players/<uuid:player_id>/edit/", league.change_player, name="edit-player"),
    path("players/<uuid:player_id>/delete/", league.drop_player, name="delete-player"),
    path("players/<uuid:player_id>/merge/", league.merge, name="merge-player"),
    path("players/<uuid:player_id>/claim/", league.claim, name="claim-player"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("manifest.webmanifest", offline.manifest, name="manifest"),
    path("service-worker.js", offline.service_worker, name="service-worker"),
    path("games/new/", new_game.new_game, name="new-game"),
    path("leagues/<uuid:league_id>/", include(of_a_league)),
    path("games/waiting/", new_game.deal_waiting, name="deal-waiting"),
    path("games/<uuid:game_id>/", include(of_a_game)),
]
