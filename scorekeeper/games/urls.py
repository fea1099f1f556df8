from django.urls import include, path
from django.views.generic import TemplateView

from .forms.changes import AdjustForm, DealForm, EndForm, JoinForm, LeaveForm
from .forms.correction import CorrectionForm
from .views import changes, home, new_game, offline, pad, records, table

of_a_game = [
    path("", table.table, name="table"),
    path("sheet/", table.table, {"tab": "sheet"}, name="sheet"),
    path("chart/", table.table, {"tab": "chart"}, name="chart"),
    path("more/", table.table, {"tab": "more"}, name="more"),
    path("pad/", pad.pad, name="pad"),
    path("tap/", table.tap, name="tap"),
    path("adjust/", changes.change, {"form_class": AdjustForm}, name="adjust"),
    path("join/", changes.change, {"form_class": JoinForm}, name="join"),
    path("leave/", changes.change, {"form_class": LeaveForm}, name="leave"),
    path("end/", changes.change, {"form_class": EndForm}, name="end"),
    path("deal/", changes.change, {"form_class": DealForm}, name="deal"),
    path("hands/<int:number>/", changes.change, {"form_class": CorrectionForm}, name="correct"),
    path("hands/<int:number>/deal/", changes.change, {"form_class": DealForm}, name="deal-hand"),
    path("history/", records.history, name="history"),
    path("rules/", table.table, {"tab": "rules"}, name="our-rules"),
    path("rename/", records.rename, name="rename"),
    path("move/", records.move, name="move"),
    path("delete/", records.delete, name="delete"),
    path("again/", new_game.play_again, name="play-again"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("offline/", TemplateView.as_view(template_name="games/offline.html"), name="offline"),
    path("manifest.webmanifest", offline.manifest, name="manifest"),
    path("service-worker.js", offline.service_worker, name="service-worker"),
    path("games/new/", new_game.new_game, name="new-game"),
    path("leagues/<uuid:league_id>/games/new/", new_game.new_league_game, name="new-league-game"),
    path("games/waiting/", new_game.deal_waiting, name="deal-waiting"),
    path("games/<uuid:game_id>/", include(of_a_game)),
]
