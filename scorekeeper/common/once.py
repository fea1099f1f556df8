"""Makes a form safe to send twice: by a second tap, a reload, or after Back.

The form includes `parts/form_id.html`. If it makes something, its view does so through `once`. If
it takes something away, its view is marked `if_gone`.
"""

import hashlib
import json
from collections.abc import Callable, Collection
from datetime import timedelta
from functools import wraps
from typing import Any, TypeVar
from uuid import uuid4

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from .addresses import View
from .locking import writing
from .models import Receipt

Thing = TypeVar("Thing", bound=Model)

_FORM_ID = "form_id"
_KEPT_FOR = timedelta(days=90)


def form_key(request: HttpRequest, *, ignoring: Collection[str] = ()) -> str:
    """Return a key for this form as it was filled in. Changed after Back, it is another form.

    Blank fields don't count, as a page that is loaded again may have more of them.
    """
    filled = sorted(
        (name, row, value)
        for name, values in request.POST.lists()
        for row, value in enumerate(values)
        if value and name not in {"csrfmiddlewaretoken", *ignoring}
    )
    form_id = request.POST.get(_FORM_ID) or uuid4().hex
    return _digest([form_id, request.path, filled])


def once(key: str, among: QuerySet[Thing], make: Callable[[], Thing]) -> Thing:
    """Return what the form with this key made, if that is still `among` these, or else make it.

    The key itself isn't stored, so a view may derive a secret from it.
    """
    with writing():
        # A second request waits here until the first has committed.
        receipt, _created = Receipt.objects.select_for_update().get_or_create(key=_digest(key))
        if receipt.made and (made := among.filter(pk=receipt.made).first()):
            return made
        made = make()
        receipt.made = str(made.pk)
        receipt.save()
        _clear_away()
    return made


def mark(request: HttpRequest, marks: Collection[str], *, among: Collection[str]) -> set[str]:
    """Leave `marks` on this form, and return those `among` which an earlier sending of it left."""
    if not (form_id := request.POST.get(_FORM_ID)):
        return set()
    keys = {one: _digest([form_id, request.path, one]) for one in (*marks, *among)}
    with writing():
        found = Receipt.objects.in_bulk(keys.values())
        Receipt.objects.bulk_create([Receipt(keys[one]) for one in marks], ignore_conflicts=True)
        _clear_away()
    return {one for one in among if keys[one] in found}


def if_gone(route: str, *parts_of_it: str) -> Callable[[View], View]:
    """Lead to `route`, not to an error page, when a form finds its work done by its first sending.

    Put it outside the access check. An outsider gets the same answer whether or not the thing is
    there, and so learns nothing.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def forgiving(request: HttpRequest, **parts: Any) -> HttpResponse:
            try:
                return view(request, **parts)
            except (Http404, PermissionDenied):
                if _FORM_ID not in request.POST:
                    raise
            messages.info(request, _("That was done already, or can no longer be done."))
            return redirect(route, *(parts[name] for name in parts_of_it))

        return forgiving

    return decorate


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()


def _clear_away() -> None:
    Receipt.objects.filter(created_at__lt=timezone.now() - _KEPT_FOR).delete()
