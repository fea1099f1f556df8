from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from accounts.authentication import logged_in
from scorekeeper.exchange.archive.reading import too_large
from scorekeeper.exchange.archive.restoring import restore
from scorekeeper.exchange.forms.files import ArchiveForm, file_key
from scorekeeper.exchange.uploads import TOO_LARGE, read_upload
from scorekeeper.leagues.forms import posted, refusals_on


@never_cache
@login_required
def restores(request: HttpRequest) -> HttpResponse:
    form = ArchiveForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            data = read_upload(form.cleaned_data["file"])
            return redirect(
                restore(user=logged_in(request), data=data, key=file_key(request, data))
            )
    elif TOO_LARGE in request.GET and not form.is_bound:
        messages.error(request, too_large().detail)
    return render(request, "exchange/restores.html", {"form": form})


@never_cache
@login_required
def one_restore(request: HttpRequest, restore_id: UUID) -> HttpResponse:
    own = logged_in(request).restores.select_related("staging").defer("archive")
    job = get_object_or_404(own, pk=restore_id)
    return render(request, "exchange/restore.html", {"job": job})
