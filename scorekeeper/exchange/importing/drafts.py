"""An import before it is stored: the file, and the corrections so far."""

from datetime import timedelta

from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.exchange.models import LONGEST_FILE_NAME, Import, State, Upload
from scorekeeper.exchange.reading import SheetError
from scorekeeper.leagues.locking import locked_league, writing
from scorekeeper.leagues.models import League, Membership
from scorekeeper.rules.errors import InvalidError

from .corrections import Corrections
from .plan import Plan, make_plan

KEPT_FOR = timedelta(days=7)
MOST_DRAFTS = 10


def upload(*, member: Membership, data: bytes, name: str) -> tuple[Import, Plan | SheetError]:
    """Keep a file to be checked. Raises `SheetError`, unless pointing out columns may help."""
    outcome = _try(member.league, data, {})
    if isinstance(outcome, SheetError) and outcome.code != "unknown-layout":
        raise outcome
    name = "".join(filter(str.isprintable, name))[:LONGEST_FILE_NAME]
    with writing():
        unstored = Import.objects.filter(upload__isnull=False, staging=None)
        own = unstored.filter(user=member.user).values_list("pk", flat=True)
        unstored.filter(pk__in=list(own[MOST_DRAFTS - 1 :])).delete()
        unstored.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
        batch = member.league.imports.create(user=member.user, name=name, status=State.DRAFT)
        Upload.objects.create(batch=batch, data=data)
    return batch, outcome


def data_of(batch: Import) -> bytes:
    return bytes(get_object_or_404(Upload, batch=batch).data)


def plan_of(batch: Import) -> Plan | SheetError:
    return _try(batch.league, data_of(batch), batch.corrections)


def correct(*, batch: Import, corrections: object) -> Import:
    """Replace an import's corrections."""
    Corrections.from_json(corrections)
    with locked_league(batch.league_id) as league:
        batch = get_object_or_404(league.imports, pk=batch.pk)
        check_open(batch)
        batch.corrections = corrections
        batch.save(update_fields=["corrections"])
    return batch


def check_open(batch: Import) -> None:
    if not batch.is_open:
        raise InvalidError(_("This file has been imported already. Upload it again to start anew."))


def _try(league: League, data: bytes, corrections: object) -> Plan | SheetError:
    try:
        return make_plan(league, data, Corrections.from_json(corrections))
    except SheetError as error:
        return error
