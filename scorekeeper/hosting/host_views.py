"""The host's page: the site's address, backups, and new passwords."""

import logging
from typing import Any

from django.contrib import messages
from django.core.management.base import CommandError
from django.db import connection
from django.db.models import Q
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from accounts.models import User
from accounts.passwords import reset_path
from scorekeeper.common.addresses import secret_page
from scorekeeper.common.once import mark

from . import access, backup_folder
from .access import host_page

logger = logging.getLogger(__name__)

_MOST_LISTED = 10


@secret_page
@require_GET
def open_link(request: HttpRequest, token: str) -> HttpResponse:
    access.use_link(request, token)
    return redirect("host")


@require_POST
def lock(request: HttpRequest) -> HttpResponse:
    access.end_visit(request)
    return redirect("home")


@host_page
def overview(request: HttpRequest) -> HttpResponse:
    context = {
        "on_sqlite": connection.vendor == "sqlite",
        "backups": backup_folder.kept(),
        "overdue": backup_folder.is_overdue(),
        "folder": backup_folder.folder(),
    }
    return render(request, "hosting/host.html", context)


@host_page
@require_POST
def back_up_now(request: HttpRequest) -> HttpResponse:
    if not mark(request, ["sent"], among=["sent"]):
        try:
            backup_folder.add(backup_folder.Reason.BY_HAND)
        except CommandError as error:
            logger.error("A backup failed. %s", error)
            messages.error(request, _("The backup failed: %(reason)s") % {"reason": error})
        else:
            messages.success(request, _("The backup is made and checked. Download it below."))
    return redirect("host")


@host_page
def download_backup(request: HttpRequest, name: str) -> Any:
    for backup in backup_folder.kept():
        if backup.file.name == name:
            return FileResponse(backup.file.open("rb"), as_attachment=True)
    raise Http404


@host_page
def members(request: HttpRequest) -> HttpResponse:
    wanted = request.GET.get("q", "").replace("\0", "").strip()[:254]
    matching = User.objects.filter(Q(name__icontains=wanted) | Q(email__icontains=wanted))
    found = list(matching.filter(is_active=True).order_by("email")[: _MOST_LISTED + 1])
    context = {"wanted": wanted, "members": found[:_MOST_LISTED], "more": found[_MOST_LISTED:]}
    return render(request, "hosting/members.html", context)


@host_page
def reset_link(request: HttpRequest, user_id: int) -> HttpResponse:
    """The link is signed and not stored, so showing one changes nothing."""
    member = get_object_or_404(User, pk=user_id, is_active=True)
    context = {"member": member, "path": reset_path(member)}
    return render(request, "hosting/reset_link.html", context)
