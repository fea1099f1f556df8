"""The JSON of imports, archives and accounts: its schema, and how it is written."""

from dataclasses import asdict
from typing import Any, get_args

from accounts.models import Token, User
from scorekeeper.api.schema import (
    DATE,
    FLAG,
    ID,
    MOMENT,
    TEXT,
    WHOLE,
    Schema,
    choice,
    described,
    either,
    fields,
    list_of,
    or_null,
    shape,
)
from scorekeeper.exchange.archive import FORMAT, VERSION
from scorekeeper.exchange.importing.corrections import TOTALS
from scorekeeper.exchange.importing.plan import Fate, Plan, PlannedGame
from scorekeeper.exchange.models import Import, Job, Restore, State
from scorekeeper.exchange.reading import ROLES, SheetError
from scorekeeper.exchange.reading.choices import ANSWERS, LEFT_OUT
from scorekeeper.exchange.reading.marking import STATES, TAKEN
from scorekeeper.exchange.reading.model import Question, WarningCode
from scorekeeper.rules.scoring import SCORINGS

_OBJECT: Schema = {"type": "object"}
_BY_SEAT = list_of(or_null(WHOLE))


def _optional(**properties: Schema) -> Schema:
    return fields(optional=properties, **{name: or_null(one) for name, one in properties.items()})


_COLUMN = fields(index=WHOLE, role=choice(ROLES), player=or_null(TEXT), optional=["player"])
_MEND = _optional(
    to=TEXT, row=WHOLE, column=WHOLE, worksheet=TEXT, player=TEXT, was=TEXT, alike=FLAG
)
_CHOICES = _optional(
    **{name: choice(answers) for name, answers in ANSWERS.items()},
    mends=list_of(_MEND),
    turn=FLAG,
    scoring=either(choice(SCORINGS), fields(made=TEXT, missed=TEXT)),
    hook=FLAG,
    skip_worksheets=list_of(TEXT),
    layout=fields(
        first_row=WHOLE, columns=list_of(_COLUMN), worksheet=or_null(TEXT), optional=["worksheet"]
    ),
)
_FIX = {"played_on": DATE, "totals": choice(TOTALS), "skip": FLAG, "replace": FLAG}
_GAME_FIX = fields(number=WHOLE, optional=_FIX, **{key: or_null(one) for key, one in _FIX.items()})
CORRECTIONS = shape(
    "Corrections",
    _optional(
        choices=shape("Choices", _CHOICES),
        totals=choice(TOTALS),
        undated=DATE,
        lowest_wins=FLAG,
        replace=FLAG,
        players={**_OBJECT, "additionalProperties": TEXT},
        games=list_of(_GAME_FIX),
    ),
)
_PLACE: dict[str, Schema] = {"detail": TEXT, "worksheet": or_null(TEXT), "row": or_null(WHOLE)}
_CELL = {**_PLACE, "column": or_null(WHOLE), "player": or_null(TEXT)}
_PREVIEW = list_of(fields(row=WHOLE, cells=list_of(TEXT)))
_READ_GAME = fields(
    number=WHOLE,
    fate=described(choice(get_args(Fate)), "Only new games are stored."),
    worksheet=or_null(TEXT),
    row=WHOLE,
    played_on=or_null(DATE),
    players=list_of(TEXT),
    hands=described(WHOLE, "How many."),
    scoring=described(or_null(TEXT), "The known scoring that reproduces the recorded points."),
    totals=described(_BY_SEAT, "As they would be stored."),
    recorded_totals=_BY_SEAT,
    recomputed_totals=or_null(_BY_SEAT),
    corrects=described(or_null(ID), "The stored game that it seems to correct."),
)
_READING = fields(
    games=list_of(shape("ReadGame", _READ_GAME)),
    players=list_of(fields(written=TEXT, name=TEXT, new=FLAG)),
    warnings=list_of(fields(code=choice(get_args(WarningCode)), **_CELL)),
    questions=described(list_of(choice(get_args(Question))), "Choices that have to be made."),
    obstacles=described(list_of(TEXT), "Nothing is stored until this is empty."),
)
_JOB: dict[str, Schema] = {
    "id": ID,
    "url": TEXT,
    "status": choice(State.values),
    "done": described(WHOLE, "Games written so far."),
    "total": described(WHOLE, "Games to write."),
    "failure": or_null(TEXT),
    "created_at": MOMENT,
}
IMPORT = shape(
    "Import",
    fields(
        "Until it is stored, a single import has either a reading or an error.",
        **_JOB,
        name=TEXT,
        corrections=CORRECTIONS,
        reading=shape("Reading", _READING),
        error=fields(code=TEXT, **_CELL, preview=_PREVIEW, problems=list_of(fields(**_CELL))),
        optional=["reading", "error"],
    ),
)
_ROW = fields(
    row=WHOLE, taken=choice(TAKEN), cells=list_of(fields(text=TEXT, state=choice(STATES)))
)
_HEAD = fields(
    index=WHOLE, name=TEXT, heading=TEXT, role=choice((*ROLES, LEFT_OUT)), player=or_null(TEXT)
)
SHEET = fields(
    **dict.fromkeys(("previous", "next", "last"), described(or_null(WHOLE), "A row's number.")),
    worksheet=or_null(TEXT),
    worksheets=list_of(TEXT),
    tables=list_of(fields(columns=list_of(_HEAD), rows=list_of(_ROW))),
)
RESTORE = shape("Restore", fields(**_JOB, league=described(or_null(ID), "Once it is done.")))
ARCHIVE = shape(
    "Archive",
    fields(
        "A whole league.",
        format=choice([FORMAT]),
        version=described(WHOLE, f"This site writes {VERSION}, and reads every earlier one."),
        league=_OBJECT,
        seasons=list_of(fields(name=TEXT, starts=DATE, ends=DATE)),
        players=list_of(fields(name=TEXT, guest=FLAG, retired=FLAG)),
        games=list_of(_OBJECT),
        nights=list_of(_OBJECT),
        optional=["nights"],
    ),
)
NAME = shape("Name", fields(name=TEXT))
PASSWORD = shape("Password", fields(password=TEXT))
ACCOUNT = shape("Account", fields(email=TEXT, name=TEXT))
TOKEN = shape("Token", fields(id=WHOLE, name=TEXT, created_at=MOMENT, last_used_at=or_null(MOMENT)))
SECRET = shape("NewToken", fields(token=described(TEXT, "It is shown only this once.")))


def import_json(batch: Import, outcome: Plan | SheetError | None = None) -> dict[str, Any]:
    body = _job_json(batch) | {"url": batch.get_absolute_url(), "name": batch.name}
    body["corrections"] = batch.corrections
    if isinstance(outcome, SheetError):
        body["error"] = outcome.to_json()
    elif outcome:
        body["reading"] = {
            "games": [_game_json(game) for game in outcome.games],
            "players": [asdict(match) for match in outcome.players],
            "warnings": [asdict(warning) for warning in outcome.reading.warnings],
            "questions": outcome.reading.questions,
            "obstacles": outcome.obstacles,
        }
    return body


def restore_json(job: Restore) -> dict[str, Any]:
    return _job_json(job) | {"url": job.get_absolute_url(), "league": job.league_id}


def account_json(user: User) -> dict[str, Any]:
    return {"email": user.email, "name": user.name}


def token_json(token: Token) -> dict[str, Any]:
    return {name: getattr(token, name) for name in ("id", "name", "created_at", "last_used_at")}


def _job_json(job: Job) -> dict[str, Any]:
    plain = {name: getattr(job, name) for name in ("id", "done", "total", "failure", "created_at")}
    return plain | {"status": job.state.value}


def _game_json(game: PlannedGame) -> dict[str, Any]:
    read = ("worksheet", "row", "scoring", "recorded_totals", "recomputed_totals")
    return (
        {name: getattr(game, name) for name in ("number", "fate", "played_on", "totals")}
        | {name: getattr(game.read, name) for name in read}
        | {
            "players": game.names,
            "hands": game.hands,
            "corrects": game.corrects and game.corrects.id,
        }
    )
