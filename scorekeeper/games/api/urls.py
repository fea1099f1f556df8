from django.urls import path

from . import views

urlpatterns = [
    path("games/", views.GamesView.as_view(), name="api-games"),
    path("games/<uuid:game_id>/", views.GameView.as_view(), name="api-game"),
    path("games/<uuid:game_id>/entries/", views.EntriesView.as_view(), name="api-entries"),
]
