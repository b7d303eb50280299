"""What several routes take."""

import datetime
from collections.abc import Callable
from sqlite3 import Connection
from typing import Annotated, Concatenate

from fastapi import Depends, Header, Path, Query, Request
from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints, WithJsonSchema
from starlette.concurrency import run_in_threadpool

from claimsift.desk.desk import Desk
from claimsift.desk.presence import Presence
from claimsift.desk.web.signing import Credentials
from claimsift.newsroom import limits, scoring
from claimsift.newsroom.store.log import Act

LARGEST_NUMBER = 2**53
"""That both SQLite and JavaScript hold exactly."""


async def _desk(request: Request) -> Desk:
    desk: Desk = request.app.state.desk
    return desk


async def _presence(request: Request) -> Presence:
    presence: Presence = request.app.state.presence
    return presence


async def _act(
    request: Request,
    idempotency_key: Annotated[
        str | None, Header(min_length=1, max_length=255, description="Makes it safe to send again.")
    ] = None,
) -> Act:
    return Act(Credentials.of(request).person(), idempotency_key)


TheDesk = Annotated[Desk, Depends(_desk)]
ThePresence = Annotated[Presence, Depends(_presence)]
Acting = Annotated[Act, Depends(_act)]
"""Who is asking, for the log."""
TranscriptId = Annotated[int, Path(ge=1, le=LARGEST_NUMBER)]
SentenceIndex = Annotated[int, Path(ge=0, le=limits.SENTENCES, description="From 0.")]
SentenceId = Annotated[
    int | None,
    Query(
        ge=0,
        le=LARGEST_NUMBER,
        description="The sentence's `id`. If another has this index by now, it is refused.",
    ),
]
Top = Annotated[int, Query(ge=1, le=limits.TOP)]

NOT_BLANK = r"\S"
Claim = Annotated[str, StringConstraints(max_length=limits.CLAIM_CHARACTERS, pattern=NOT_BLANK)]
Label = Annotated[str, StringConstraints(max_length=255)]
Name = Annotated[Label | None, AfterValidator(lambda text: " ".join((text or "").split()) or None)]
Day = Annotated[
    str,
    AfterValidator(lambda text: datetime.date.fromisoformat(text).isoformat()),
    WithJsonSchema({"type": "string", "format": "date"}),
]
LanguageCode = Annotated[str, StringConstraints(pattern="^[a-z]{2,3}$")]


class Body(BaseModel):
    """A misspelt field is refused, since ignoring it would look like success."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


async def saved[**P, Result](
    desk: Desk,
    change: Callable[Concatenate[Connection, P], Result],
    *args: P.args,
    **kwargs: P.kwargs,
) -> Result:
    """Returns once the change is on the disk, so an answer to the client confirms it."""

    def in_transaction() -> Result:
        with desk.file.writing() as db:
            return change(db, *args, **kwargs)

    return await desk.lanes.saving.run(in_transaction)


async def _scored(transcript: TranscriptId, desk: TheDesk) -> int:
    if transcript in await run_in_threadpool(scoring.outdated, desk.file, desk.models):
        await desk.lanes.long.run(scoring.score_again, desk.file, desk.models, transcript)
    return transcript


ScoredTranscript = Annotated[int, Depends(_scored)]
"""A transcript's number, once its scores are those of the desk's ranker."""
