"""Who is here, a night's choices, its links, and its end."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from scorekeeper.common.once import form_key, if_gone, once
from scorekeeper.leagues.forms import posted, refusals_on
from scorekeeper.leagues.models import Membership, Role
from scorekeeper.leagues.views.asking import ask_first, is_sure
from scorekeeper.nights import lifecycle, links
from scorekeeper.nights.access import night_page
from scorekeeper.nights.attendance import sides_here
from scorekeeper.nights.forms import HereForm, NightForm
from scorekeeper.nights.models import Night
from scorekeeper.nights.round_rules import sizes_for


@night_page(Role.SCORER)
def here(request: HttpRequest, night: Night, member: Membership) -> HttpResponse:
    form = HereForm(night, posted(request))
    if form.is_valid():
        with refusals_on(form):
            lifecycle.change_night(night=night, sides=form.sides())
            return redirect(night)
    context = {"night": night, "member": member, "tab": "here", "form": form}
    return render(request, "nights/here.html", context)


@night_page(Role.SCORER)
def more(request: HttpRequest, night: Night, member: Membership) -> HttpResponse:
    form = NightForm(posted(request), initial=vars(night))
    if form.is_valid():
        with refusals_on(form):
            lifecycle.change_night(night=night, **lifecycle.read_changes(form.changes(request)))
            return redirect(night)
    context = {"night": night, "member": member, "tab": "more", "form": form}
    return render(request, "nights/more.html", context)


@night_page(Role.SCORER)
def cards(request: HttpRequest, night: Night, member: Membership) -> HttpResponse:
    needed = len(sizes_for(len(sides_here(night)) or 1, night.table_size, night.rules))
    in_use = max(
        [needed, *night.tables.filter(round=night.seated).values_list("number", flat=True)]
    )
    context = {"night": night, "links": night.links.filter(number__lte=in_use)}
    return render(request, "nights/cards.html", context)


@night_page(Role.SCORER)
def screen(request: HttpRequest, night: Night, member: Membership) -> HttpResponse:
    return render(request, "nights/screen.html", {"night": night, "screen": night.league.screen})


@require_POST
@night_page(Role.SCORER)
def revoke_table(
    request: HttpRequest, night: Night, member: Membership, number: int
) -> HttpResponse:
    back = reverse("night-table", args=[night.pk, number])
    return _revoke(request, night, partial(links.revoke_table_link, number=number), back)


@require_POST
@night_page(Role.SCORER)
def revoke_screen(request: HttpRequest, night: Night, member: Membership) -> HttpResponse:
    return _revoke(request, night, links.revoke_screen, reverse("night-screen", args=[night.pk]))


@require_POST
@night_page(Role.SCORER)
def revoke_result(request: HttpRequest, night: Night, member: Membership) -> HttpResponse:
    back = reverse("night-standings", args=[night.pk])
    return _revoke(request, night, links.revoke_result_link, back)


def _revoke(
    request: HttpRequest, night: Night, revoke: Callable[..., None], back: str
) -> HttpResponse:
    if not is_sure(request):
        return ask_first(
            request,
            night.league,
            question=_("Revoke this link?"),
            about=_("It stops working for all who have it, and you get a new one to hand out."),
            button=_("Revoke this link"),
            back=back,
        )

    def revoked() -> Night:
        revoke(night=night)
        return night

    # Sent again, it mustn't revoke the new link, which may have been handed out by now.
    once(form_key(request), Night.objects.all(), revoked)
    messages.success(request, _("The old link no longer works. This is the new one."))
    return redirect(back)


@require_POST
@night_page(Role.SCORER)
def end(request: HttpRequest, night: Night, member: Membership) -> HttpResponse:
    if "resume" in request.POST or is_sure(request):
        lifecycle.end_night(night=night, ended="resume" not in request.POST)
        return redirect(night)
    return ask_first(
        request,
        night.league,
        question=_("End the night now?"),
        about=_("Whoever leads wins. A table that plays on still counts when it is done."),
        button=_("End the night"),
        back=night.get_absolute_url(),
    )


@if_gone("home")
@require_POST
@night_page(Role.SCORER)
def delete(request: HttpRequest, night: Night, member: Membership) -> HttpResponse:
    if is_sure(request):
        lifecycle.delete_night(night=night)
        return redirect(night.league)
    return ask_first(
        request,
        night.league,
        question=_("Delete this night?"),
        about=_("Its games stay in the league. Its standings and its links go, for good."),
        button=_("Delete the night"),
        back=night.get_absolute_url(),
    )
