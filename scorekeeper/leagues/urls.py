from django.urls import include, path

from .views import members, settings

of_a_league = [
    path("more/", settings.more, name="league-more"),
    path("name/", settings.edit, {"part": "name"}, name="league-name"),
    path("ranking/", settings.edit, {"part": "ranking"}, name="league-ranking"),
    path("seasons/", settings.seasons, name="seasons"),
    path("seasons/<uuid:season_id>/", settings.seasons, name="season"),
    path("public/", settings.public_link, name="league-public"),
    path("delete/", settings.delete, name="league-delete"),
    path("members/", members.member_list, name="members"),
    path("members/<uuid:member_id>/", members.change_member, name="member"),
    path("invites/", members.change_invite, name="invites"),
    path("leave/", members.leave, name="league-leave"),
]

urlpatterns = [
    path("leagues/new/", settings.new_league, name="new-league"),
    path("leagues/<uuid:league_id>/", include(of_a_league)),
    path("join/<slug:token>/", members.invitation, name="invite"),
]
