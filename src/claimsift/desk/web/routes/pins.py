"""Evidence that people add to a claim."""

from dataclasses import dataclass, replace
from sqlite3 import Connection
from typing import Annotated, Self

from fastapi import APIRouter, Path
from pydantic import ConfigDict, Field, StringConstraints, model_validator
from starlette.concurrency import run_in_threadpool

from claimsift.checking.statistics.searching import series_found
from claimsift.desk.desk import Desk
from claimsift.desk.web.parameters import (
    Acting,
    Body,
    Label,
    Name,
    SentenceId,
    SentenceIndex,
    TheDesk,
    TranscriptId,
    saved,
)
from claimsift.errors import InputError
from claimsift.messages import Message
from claimsift.newsroom import limits
from claimsift.newsroom.addresses import is_web_address
from claimsift.newsroom.store import log, now, pins, transcripts
from claimsift.records.evidence import FactCheck, Passage
from claimsift.records.pins import Link, PinnedEvidence, PinnedSeries

router = APIRouter(prefix="/transcripts/{transcript}/sentences/{index}/pins", tags=["Pins"])
POINTS_KEPT = 12

Key = Annotated[str, Path(pattern=r"^[\w-]{1,64}$", description="Any that the client makes up.")]


class NewLink(Body):
    url: Annotated[str, StringConstraints(max_length=2000, strip_whitespace=True)] = Field(
        description="The desk never opens it."
    )
    title: Name = None


class NewPin(Body):
    """One of a passage, a fact-check, a series and a link. A hit goes in as a search gave it."""

    model_config = ConfigDict(extra="ignore")

    passage: Passage | None = None
    fact_check: FactCheck | None = None
    series: Label | None = Field(None, description="Its `key`.")
    link: NewLink | None = None
    note: Annotated[str, StringConstraints(max_length=limits.NOTE_CHARACTERS)] = ""

    @model_validator(mode="after")
    def _one(self) -> Self:
        if sum(map(bool, (self.passage, self.fact_check, self.series, self.link))) != 1:
            raise ValueError("Give one of passage, fact_check, series and link")
        return self


@dataclass(frozen=True)
class Pins:
    pins: tuple[PinnedEvidence, ...]


@router.get("")
def list_pins(
    transcript: TranscriptId, index: SentenceIndex, desk: TheDesk, sentence: SentenceId = None
) -> Pins:
    with desk.file.reading() as db:
        at = transcripts.key_at(db, transcript, index, sentence)
        return Pins(pins.of_sentence(db, at))


@router.put("/{key}")
async def pin_evidence(
    transcript: TranscriptId,
    index: SentenceIndex,
    key: Key,
    asked: NewPin,
    act: Acting,
    desk: TheDesk,
    sentence: SentenceId = None,
) -> Pins:
    """The same key again, or the same thing, is pinned once."""
    pin = await run_in_threadpool(_pin_of, asked, key, act, desk)

    def change(db: Connection) -> Pins:
        at = transcripts.key_at(db, transcript, index, sentence)
        if not log.repeated(db, act):
            pins.add(db, act, at, pin)
        return Pins(pins.of_sentence(db, at))

    return await saved(desk, change)


@router.delete("/{key}")
async def unpin_evidence(
    transcript: TranscriptId,
    index: SentenceIndex,
    key: Key,
    act: Acting,
    desk: TheDesk,
    sentence: SentenceId = None,
) -> Pins:
    def change(db: Connection) -> Pins:
        at = transcripts.key_at(db, transcript, index, sentence)
        if not log.repeated(db, act):
            pins.remove(db, act, at, key)
        return Pins(pins.of_sentence(db, at))

    return await saved(desk, change)


def _pin_of(asked: NewPin, key: str, act: log.Act, desk: Desk) -> PinnedEvidence:
    """What a search made of a hit, it made for other words than the claim's."""
    pin = PinnedEvidence(key=key, kind="link", added=now(), by=act.by, note=asked.note.strip())
    if asked.passage:
        return replace(
            pin, kind="passage", passage=replace(asked.passage, relevance=0, differences=())
        )
    if check := asked.fact_check:
        plain = replace(check, relevance=0, differences=(), stance=None)
        return replace(pin, kind="fact-check", fact_check=plain)
    if asked.link:
        if not is_web_address(asked.link.url):
            raise InputError(Message("incomplete_link"))
        return replace(pin, link=Link(**vars(asked.link)))
    series = desk.research.series(asked.series or "")
    actual = tuple(point for point in series.points if point.period not in series.projected)
    points = (actual or series.points)[-POINTS_KEPT:]
    pinned = PinnedSeries(**vars(series_found(series)), points=points)
    return replace(pin, kind="series", series=pinned)
