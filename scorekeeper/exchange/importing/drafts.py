"""An import before it is stored: the file, and the corrections so far."""

from datetime import timedelta
from typing import Any

from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.common.once import once
from scorekeeper.exchange.models import LONGEST_FILE_NAME, Import, State, Upload
from scorekeeper.exchange.reading import Choices, Reading, SheetError
from scorekeeper.exchange.reading.choices import ANSWERS
from scorekeeper.exchange.reading.reader import Survey
from scorekeeper.leagues.locking import locked_league, writing
from scorekeeper.leagues.models import League, Membership
from scorekeeper.rules.errors import InvalidError

from .corrections import Corrections
from .memory import known_sheet
from .plan import Plan, plan_from, survey_of
from .repeats import source_of

KEPT_FOR = timedelta(days=7)
MOST_DRAFTS = 10


def upload(
    *, member: Membership, data: bytes, name: str, mend: bool = False, key: str | None = None
) -> tuple[Import, Plan | SheetError]:
    """Keep a file to be checked. Raises `SheetError`, unless pointing out columns may help.

    With `mend`, a file with cells that can't be read is kept too. One `key` keeps one file.
    """
    survey, corrections = _as_last_time(member.league, data)
    outcome = _try(member.league, survey, corrections)
    mendable = {"unknown-layout", "impossible"} if mend else {"unknown-layout"}
    if isinstance(outcome, SheetError) and outcome.code not in mendable:
        raise outcome
    name = "".join(filter(str.isprintable, name))[:LONGEST_FILE_NAME]

    def keep() -> Import:
        unstored = Import.objects.filter(upload__isnull=False, staging=None)
        own = unstored.filter(user=member.user).values_list("pk", flat=True)
        unstored.filter(pk__in=list(own[MOST_DRAFTS - 1 :])).delete()
        unstored.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
        batch = member.league.imports.create(user=member.user, name=name, corrections=corrections)
        Upload.objects.create(batch=batch, data=data)
        return batch

    with writing():
        earlier = member.league.imports.exclude(status=State.UNDONE)
        return once(key, earlier, keep) if key else keep(), outcome


def data_of(batch: Import) -> bytes:
    return bytes(get_object_or_404(Upload, batch=batch).data)


def plan_of(batch: Import) -> Plan | SheetError:
    return review_of(batch)[1]


def review_of(batch: Import) -> tuple[Survey, Plan | SheetError]:
    choices = Corrections.from_json(batch.corrections).choices
    try:
        survey = survey_of(data_of(batch), choices)
    except SheetError as error:
        return Survey([], choices), error
    return survey, _try(batch.league, survey, batch.corrections)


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


def _as_last_time(league: League, data: bytes) -> tuple[Survey, dict[str, Any]]:
    """Start from the corrections of the league's last sheet with such headings."""
    survey = survey_of(data, Choices())
    if not (known := known_sheet(league, survey.headings)):
        return survey, {}
    before = known["corrections"]["choices"]
    # An old answer mustn't overrule what this file proves, nor an old layout meet new columns.
    dropped = {*ANSWERS, *["layout"] * (known["headings"] != survey.headings)}
    choices = {key: value for key, value in before.items() if key not in dropped}
    while True:
        survey = survey_of(data, Choices.from_json(choices))
        asked = set(survey.warnings.questions) - choices.keys()
        if not (
            answers := {question: before[question] for question in asked if before.get(question)}
        ):
            break
        choices |= answers
    games = survey.outcome.games if isinstance(survey.outcome, Reading) else ()
    numbered = enumerate(games if known["left_out"] else (), 1)
    skips = [{"number": n, "skip": True} for n, g in numbered if source_of(g) in known["left_out"]]
    corrections = known["corrections"] | {"choices": choices, "games": skips}
    return survey, {} if Corrections.from_json(corrections) == Corrections() else corrections


def _try(league: League, survey: Survey, corrections: object) -> Plan | SheetError:
    try:
        return plan_from(league, survey, Corrections.from_json(corrections))
    except SheetError as error:
        return error
