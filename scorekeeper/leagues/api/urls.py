from django.urls import include, path

from . import league_views, member_views

of_a_league = [
    path("", league_views.LeagueView.as_view(), name="api-league"),
    path("public-link/", league_views.PublicLinkView.as_view(), name="api-public-link"),
    path("seasons/", league_views.SeasonsView.as_view(), name="api-seasons"),
    path("seasons/<uuid:season_id>/", league_views.SeasonView.as_view(), name="api-season"),
    path("members/", member_views.MembersView.as_view(), name="api-members"),
    path("members/<uuid:member_id>/", member_views.MemberView.as_view(), name="api-member"),
    path("invites/", member_views.InvitesView.as_view(), name="api-invites"),
    path("invites/<uuid:invite_id>/", member_views.InviteView.as_view(), name="api-invite"),
]

urlpatterns = [
    path("leagues/", league_views.LeaguesView.as_view(), name="api-leagues"),
    path("leagues/<uuid:league_id>/", include(of_a_league)),
    path("join/<slug:token>/", member_views.JoinView.as_view(), name="api-join"),
]
