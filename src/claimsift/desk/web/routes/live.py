"""Live transcripts, which are sent pieces of text."""

from dataclasses import dataclass
from sqlite3 import Connection
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field, StringConstraints

from claimsift.desk.web.parameters import (
    Body,
    Day,
    Label,
    Name,
    TheDesk,
    TranscriptId,
    saved,
)
from claimsift.newsroom import limits
from claimsift.newsroom.records import DeskSentence, Transcript
from claimsift.newsroom.store import transcripts
from claimsift.newsroom.store.live_steps import Step
from claimsift.records.documents import Document

router = APIRouter(tags=["Live"])

Seconds = Annotated[float, Field(ge=0, le=1e7)]


class LiveStart(Body):
    title: Label | None = None
    date: Day | None = Field(None, description="When it is said.")
    place: Name = Field(None, description="What 'we' and 'this country' mean.")
    speaker: Name = Field(None, description="Who says what has no label.")


class Piece(Body):
    text: Annotated[str, StringConstraints(max_length=limits.PIECE_CHARACTERS)] = Field(
        description="Whole words, with or without a speaker's label, or whole captions.",
        examples=["OKONDE: Violent crime has doubled since 2021."],
    )
    speaker: Label | None = Field(None, description="Holds until another is given.")
    start: Seconds | None = None
    end: Seconds | None = None
    final: bool = Field(False, description="The sentence ends here, whatever its punctuation.")
    key: Annotated[str, StringConstraints(min_length=1, max_length=100)] | None = Field(
        None, description="Yours for this piece, so that it counts once if it is sent again."
    )
    separate: bool = Field(
        False, description="A whole line, which leaves an unfinished sentence as it is."
    )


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
    line = piece.text if piece.text.endswith("\n") or not piece.text else f"{piece.text}\n"
    step = Step("text", line, piece.speaker, piece.start, piece.end, piece.final, piece.key)
    hear = desk.open_transcripts.hear
    return Completed(await desk.lanes.live.run(hear, transcript, step, piece.separate))


@router.post("/live/{transcript}/end")
async def end_live(transcript: TranscriptId, desk: TheDesk) -> Completed:
    """Scores what was unfinished. The transcript stays, and takes no more pieces."""
    return Completed(await desk.lanes.live.run(desk.open_transcripts.end, transcript))
