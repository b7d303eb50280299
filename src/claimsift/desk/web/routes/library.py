"""The desk's sources and earlier fact-checks."""

import datetime
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query

from claimsift.desk.jobs import Job
from claimsift.desk.refusals import Missing
from claimsift.desk.web.parameters import Claim, Name, TheDesk, Top
from claimsift.desk.web.receiving import ACCEPTED, FILE_AS_BODY, FileToRead
from claimsift.reading.statistics import Given
from claimsift.records.evidence import FactCheck, Passage, Source

router = APIRouter(prefix="/library", tags=["Library"])


@dataclass(frozen=True)
class Sources:
    sources: list[Source]


@dataclass(frozen=True)
class Hits:
    fact_checks: list[FactCheck]
    passages: list[Passage]


@router.get("")
def list_sources(desk: TheDesk) -> Sources:
    return Sources(desk.library.sources())


@router.post("", openapi_extra=FILE_AS_BODY, responses=ACCEPTED)
async def add_source(
    file: FileToRead, date: datetime.date | None = None, title: Name = None, place: Name = None
) -> Job:
    """Add a source, fact-checks or statistics. It replaces an earlier upload of the same name.

    `title` and `place` are for a table that does not say what it counts or where.
    """
    day = date.isoformat() if date else None
    return await file.job(
        "library", partial(file.desk.add_source, day=day, given=Given(title, place))
    )


@router.delete("", status_code=204)
async def remove_source(
    path: Annotated[str, Query(description="Exactly as listed. No file is touched.")], desk: TheDesk
) -> None:
    if not await desk.lanes.saving.run(desk.remove_source, path):
        raise Missing("The library has no such source. Give a path from its list.")


@router.get("/search")
async def search_library(text: Annotated[Claim, Query()], desk: TheDesk, top: Top = 5) -> Hits:
    """The best `top` results however weak. A `relevance` of 0.5 or more is a match."""
    hits = await desk.lanes.quick.run(desk.checker.search, text, top)
    return Hits(
        [hit for hit in hits if isinstance(hit, FactCheck)],
        [hit for hit in hits if isinstance(hit, Passage)],
    )
