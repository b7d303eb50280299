"""Correcting how a claim was read."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field, StringConstraints

from claimsift.desk.web.parameters import (
    Acting,
    Body,
    SentenceId,
    SentenceIndex,
    TheDesk,
    TranscriptId,
)
from claimsift.newsroom.records import Evidence
from claimsift.records.assertions import Direction, Flag, Kind, Mode, Parts

router = APIRouter(prefix="/transcripts/{transcript}/sentences/{index}", tags=["Assertions"])

MOST_ASSERTIONS = 50
Words = Annotated[str, StringConstraints(strip_whitespace=True, max_length=1000)]
Offset = Annotated[int, Field(ge=0, le=1_000_000)]


class GivenParts(Body):
    """The `parts` of an assertion. A period or place may be in other words than the sentence's."""

    start: Offset = 0
    end: Offset = 0
    anchor: Offset = 0
    mode: Mode = "stated"
    kind: Kind = "other"
    direction: Direction | None = None
    flags: tuple[Flag, ...] = Field((), max_length=10)
    figure: Words = ""
    predicate: Words = ""
    baseline: Words = ""
    measure: Words = ""
    group: Words = ""
    actor: Words = ""
    place: Words = ""
    period: Words = ""
    since: Words = ""
    against: Words = ""
    confidence: float = Field(1.0, ge=0, le=1)


class ReadingChange(Body):
    parts: list[GivenParts] = Field(max_length=MOST_ASSERTIONS, description="One an assertion.")
    seen: list[GivenParts] | None = Field(
        None, description="The old ones. If they are others by now, nothing is changed."
    )


@router.put("/assertions")
async def correct_assertions(
    transcript: TranscriptId,
    index: SentenceIndex,
    asked: ReadingChange,
    act: Acting,
    desk: TheDesk,
    sentence: SentenceId = None,
) -> Evidence:
    """Put these in place of all the claim's assertions, and find its evidence again."""
    parts, seen = (
        None if its is None else [Parts(**vars(each)) for each in its]
        for its in (asked.parts, asked.seen)
    )
    return await desk.lanes.quick.run(
        desk.research.reread, act, transcript, index, sentence, parts, seen
    )


@router.delete("/assertions")
async def forget_assertions(
    transcript: TranscriptId,
    index: SentenceIndex,
    act: Acting,
    desk: TheDesk,
    sentence: SentenceId = None,
) -> Evidence:
    """Go back to the model's reading."""
    return await desk.lanes.quick.run(desk.research.reread, act, transcript, index, sentence, None)
