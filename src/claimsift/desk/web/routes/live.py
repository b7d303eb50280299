"""Pieces of text in, events out."""

import asyncio
from collections.abc import AsyncIterable
from dataclasses import asdict, dataclass
from sqlite3 import Connection
from typing import Annotated

from fastapi import APIRouter, Header, Query
from fastapi.sse import EventSourceResponse, ServerSentEvent
from pydantic import Field, StringConstraints
from starlette.concurrency import run_in_threadpool

from claimsift.desk import limits
from claimsift.desk.desk import TICK_SECONDS, Desk
from claimsift.desk.live.transcript import LiveTranscript
from claimsift.desk.records import DeskSentence, Event, Transcript
from claimsift.desk.store import events, transcripts
from claimsift.desk.web.parameters import (
    LARGEST_NUMBER,
    Body,
    Day,
    Label,
    Name,
    TheDesk,
    TranscriptId,
    saved,
)
from claimsift.records.documents import Document

RECONNECT_MILLISECONDS = 1000
router = APIRouter(tags=["Live"])

Seconds = Annotated[float, Field(ge=0, le=1e7)]


class LiveStart(Body):
    title: Label | None = None
    date: Day | None = Field(None, description="When it is said.")
    place: Name = Field(None, description="What 'we' and 'this country' mean.")


class Piece(Body):
    text: Annotated[str, StringConstraints(max_length=limits.PIECE_CHARACTERS)] = Field(
        description="Whole words, with or without a speaker's label, or whole captions.",
        examples=["OKONDE: Violent crime has doubled since 2021."],
    )
    speaker: Label | None = Field(None, description="Holds until another is given.")
    start: Seconds | None = None
    end: Seconds | None = None
    final: bool = Field(False, description="The sentence ends here, whatever its punctuation.")


@dataclass(frozen=True)
class Completed:
    sentences: list[DeskSentence]


@router.post("/live", status_code=201)
async def start_live(desk: TheDesk, asked: LiveStart | None = None) -> Transcript:
    """Start a transcript that takes pieces of text."""
    given = asked.model_dump() if asked else {}
    document = Document(name="Live", sentences=(), **{k: v for k, v in given.items() if v})

    def start(db: Connection) -> Transcript:
        return transcripts.summary(db, transcripts.create(db, document, live=True))

    return await saved(desk, start)


@router.post("/live/{transcript}")
async def add_piece(transcript: TranscriptId, piece: Piece, desk: TheDesk) -> Completed:
    """Gives the sentences that this piece completed, scored. The rest waits for the next piece."""

    def hear(live: LiveTranscript) -> list[DeskSentence]:
        live.attribute(piece.speaker, piece.start, piece.end)
        line = piece.text if piece.text.endswith("\n") or not piece.text else f"{piece.text}\n"
        return live.hear(line, piece.final)

    return Completed(await desk.lanes.live.run(desk.open_transcripts.apply, transcript, hear))


@router.post("/live/{transcript}/end")
async def end_live(transcript: TranscriptId, desk: TheDesk) -> Completed:
    """Scores what was unfinished. The transcript stays, and takes no more pieces."""
    return Completed(
        await desk.lanes.live.run(desk.open_transcripts.apply, transcript, LiveTranscript.end)
    )


@router.get("/events", response_class=EventSourceResponse)
async def follow_events(
    desk: TheDesk,
    after: Annotated[int | None, Query(ge=0, le=LARGEST_NUMBER)] = None,
    last_event_id: Annotated[int | None, Header(ge=0, le=LARGEST_NUMBER)] = None,
) -> AsyncIterable[ServerSentEvent]:
    """Every change after `Last-Event-ID`, or else after `after`, or else from now on.

    `sentence`, `evidence` and `decision` carry a DeskSentence, `transcript` a Transcript, and
    `deleted` an `id`. The stream opens with `ready`, or with `reset` if the library never had the
    given event, which means that what the client holds is from another library.
    """
    asked = after if last_event_id is None else last_event_id
    latest = await run_in_threadpool(_latest, desk)
    seen = latest if asked is None else min(asked, latest)
    opening = "ready" if asked in (None, seen) else "reset"
    yield ServerSentEvent(event=opening, data={}, id=str(seen), retry=RECONNECT_MILLISECONDS)
    while not desk.closing.is_set():
        if desk.last_event > seen:
            for event in await run_in_threadpool(_after, desk, seen):
                seen = event.id
                yield ServerSentEvent(event=event.kind, data=asdict(event.data), id=str(seen))
        await asyncio.sleep(TICK_SECONDS)


def _latest(desk: Desk) -> int:
    with desk.file.reading() as db:
        return events.latest(db)


def _after(desk: Desk, seen: int) -> list[Event]:
    with desk.file.reading() as db:
        return events.after(db, seen)
