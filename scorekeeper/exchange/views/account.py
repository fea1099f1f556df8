from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts.authentication import logged_in
from scorekeeper.exchange import account, downloads
from scorekeeper.exchange.forms.account import PasswordForm
from scorekeeper.leagues.forms import posted, refusals_on


@login_required
def data(request: HttpRequest) -> HttpResponse:
    return downloads.account_file(logged_in(request))


@sensitive_post_parameters("password")
@never_cache
@login_required
def delete(request: HttpRequest) -> HttpResponse:
    user, form = logged_in(request), PasswordForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            account.check_password(request, user, form.cleaned_data["password"])
            account.delete_account(user=user)
            logout(request)
            messages.success(request, _("Your account is deleted."))
            return redirect("home")
    members = user.memberships.select_related("league")
    leagues = [(member.league, account.heir_of(member)) for member in members]
    return render(request, "exchange/delete_account.html", {"form": form, "leagues": leagues})
