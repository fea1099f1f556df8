from django.urls import include, path

from .views import keepsakes, share, watch

of_a_game = [
    path("share/", share.share, name="share"),
    path("links/", share.make, name="make-link"),
    path("links/<uuid:link_id>/revoke/", share.revoke, name="revoke-link"),
    path("events/", share.events, name="game-events"),
    path("guest/", share.guest_name, name="guest-name"),
    path("result.png", keepsakes.picture, {"kind": "result"}, name="result-picture"),
    path("sheet.png", keepsakes.picture, {"kind": "sheet"}, name="sheet-picture"),
    path("print/", keepsakes.printed, name="print"),
]
of_a_watch_link = [
    path("", watch.watch, name="watch"),
    path("screen/", watch.watch, {"view": "screen"}, name="watch-screen"),
    path("result.png", watch.picture, {"kind": "result"}, name="watch-result-picture"),
    path("sheet.png", watch.picture, {"kind": "sheet"}, name="watch-sheet-picture"),
    path("print/", watch.printed, name="watch-print"),
]

urlpatterns = [
    path("games/blank-sheet/", keepsakes.blank, name="blank-sheet"),
    path("games/<uuid:game_id>/", include(of_a_game)),
    path("watch/<slug:token>/", include(of_a_watch_link)),
    path("standings/<slug:token>/games/<uuid:game_id>/", watch.public_game, name="public-game"),
    path("score/<slug:token>/", watch.score, name="score"),
    path("links/<slug:token>/events/", watch.events, name="link-events"),
]
