"""Taking all of an account's data away, and deleting the account."""

import io
import json
from contextlib import suppress
from typing import Any
from uuid import UUID
from zipfile import ZIP_DEFLATED, ZipFile

from allauth.account.adapter import get_adapter
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django_tasks import task

from accounts.models import User
from scorekeeper.common.deleting import delete_in_turns
from scorekeeper.common.locking import taking_turns, writing
from scorekeeper.common.tasks import queue
from scorekeeper.leagues.discarding import discard
from scorekeeper.leagues.locking import locked_league
from scorekeeper.leagues.models import Membership, Role
from scorekeeper.rules.errors import InvalidError

from .archive.writing import archive_of
from .exporting.files import to_csv
from .exporting.tables import league_table
from .exporting.walking import Progress, unwatched


def data_of(user: User, progress: Progress = unwatched) -> bytes:
    """Return a zip file: the account, and each of its leagues as an archive and as CSV."""
    file, leagues = io.BytesIO(), []
    with ZipFile(file, "w", ZIP_DEFLATED) as package:
        for number, member in enumerate(user.memberships.select_related("league"), 1):
            league = member.league
            stem = f"leagues/{number}-{slugify(str(league), allow_unicode=True)}"
            package.writestr(f"{stem}.json", archive_of(league, progress))
            package.writestr(f"{stem}.csv", to_csv(league_table(league, progress)))
            leagues.append(_membership_json(member) | {"archive": f"{stem}.json"})
        account = {
            "email": user.email,
            "name": user.name,
            "joined_at": user.date_joined,
            "last_login_at": user.last_login,
            "tokens": list(user.tokens.values("name", "created_at", "last_used_at")),
            "saved_rules": list(user.saved_rules.values("name", "rules")),
            "imports": list(user.imports.values("name", "status", "created_at")),
            "leagues": leagues,
        }
        package.writestr("account.json", json.dumps(account, indent=2, default=str))
    return file.getvalue()


def heir_of(member: Membership) -> Membership | None:
    """Return who would own the league without this member: the highest role, longest there."""
    return member.league.memberships.exclude(pk=member.pk).order_by("-role", "created_at").first()


def check_password(request: HttpRequest, user: User, password: str) -> None:
    """Wrong guesses count against the same limit as wrong log-ins."""
    try:
        found = get_adapter(request).authenticate(request, email=user.email, password=password)
    except ValidationError as error:
        raise InvalidError(error.messages[0], field="password") from None
    if found != user:
        raise InvalidError(_("That isn't your password. Type it again."), field="password")


def delete_account(*, user: User) -> None:
    """Leagues with other members stay, with their history. All else goes."""
    with writing():
        user.imports.filter(upload__isnull=False).delete()
        User.objects.filter(pk=user.pk).update(is_active=False)
        forgetting = queue(forget, user.pk, here=True)
    forgetting.finish()


@task
def forget(user_id: int) -> None:
    """Take an account out of its leagues and off every entry that it made, and then delete it."""
    members = Membership.objects.filter(user=user_id)
    for member_id, league_id in list(members.values_list("pk", "league")):
        # Another run of this task, or the league's other owner, may have been quicker.
        with suppress(Http404):
            _leave(member_id, league_id)
    delete_in_turns(User.objects.filter(pk=user_id))


def _leave(member_id: UUID, league_id: UUID) -> None:
    with taking_turns(), locked_league(league_id) as league:
        member = get_object_or_404(league.memberships, pk=member_id)
        if heir := heir_of(member):
            heir.role = Role.OWNER
            heir.save()
            member.delete()
            return
        clearing = discard(league)
    clearing.finish()


def _membership_json(member: Membership) -> dict[str, Any]:
    claimed = member.league.players.filter(claimed_by=member).first()
    return {
        "name": str(member.league),
        "role": Role(member.role).name.lower(),
        "member_since": member.created_at,
        "player": claimed and claimed.name,
    }
