from django.urls import include, path

from . import views

of_a_night = [
    path("", views.NightView.as_view(), name="api-night"),
    path("end/", views.EndView.as_view(), name="api-night-end"),
    path("rounds/", views.RoundsView.as_view(), name="api-rounds"),
    path("rounds/<int:number>/", views.RoundView.as_view(), name="api-round"),
    path("rounds/<int:number>/swap/", views.SwapView.as_view(), name="api-swap"),
    path("tables/<int:number>/link/", views.TableLinkView.as_view(), name="api-table-link"),
    path("screen/", views.ScreenView.as_view(), name="api-screen"),
    path("result-link/", views.ResultLinkView.as_view(), name="api-result-link"),
]

urlpatterns = [
    path("leagues/<uuid:league_id>/nights/", views.NightsView.as_view(), name="api-nights"),
    path(
        "leagues/<uuid:league_id>/nights/won/", views.NightsWonView.as_view(), name="api-nights-won"
    ),
    path("nights/<uuid:night_id>/", include(of_a_night)),
]
