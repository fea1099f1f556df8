from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from scorekeeper.common.once import form_key, if_gone

from .authentication import logged_in
from .forms import NameForm, TokenForm
from .models import Token


@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    form = NameForm(request.POST, instance=logged_in(request))
    if not form.is_valid():
        return _page(request, name_form=form)
    form.save()
    messages.success(request, _("Your name is saved."))
    return redirect("account")


@never_cache
@login_required
def make_token(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("account")
    form = TokenForm(request.POST, prefix="token")
    if not form.is_valid():
        return _page(request, token_form=form)
    secret = Token.issue_once(logged_in(request), form.cleaned_data["name"], form_key(request))
    return _page(request, secret=secret)


@if_gone("account")
@login_required
@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    get_object_or_404(logged_in(request).tokens, pk=token_id).delete()
    messages.success(request, _("The token no longer works."))
    return redirect("account")


def _page(request: HttpRequest, **context: object) -> HttpResponse:
    user = logged_in(request)
    blank = {"name_form": NameForm(instance=user), "token_form": TokenForm(prefix="token")}
    return render(
        request, "accounts/account.html", {"tokens": user.tokens.all(), **blank, **context}
    )
