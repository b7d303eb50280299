"""Stored transcripts and their recordings."""

from dataclasses import dataclass
from functools import partial

from fastapi import APIRouter, Request
from fastapi.responses import FileResponse
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from claimsift.desk.jobs import Job
from claimsift.desk.web.parameters import (
    Acting,
    Body,
    Day,
    Label,
    Name,
    ScoredTranscript,
    TheDesk,
    TranscriptId,
    saved,
)
from claimsift.desk.web.receiving import ACCEPTED, FILE_AS_BODY, FileName, FileToRead, received
from claimsift.errors import InputError
from claimsift.library.storage import revision_of
from claimsift.messages import Message
from claimsift.newsroom.records import DeskSentence, Transcript
from claimsift.newsroom.refusals import Missing
from claimsift.newsroom.store import events, transcripts
from claimsift.records.reports import Searched

router = APIRouter(prefix="/transcripts", tags=["Transcripts"])


@dataclass(frozen=True)
class TranscriptList:
    transcripts: list[Transcript]
    last_event: int


@dataclass(frozen=True)
class WholeTranscript:
    transcript: Transcript
    sentences: list[DeskSentence]
    last_event: int
    revision: int
    """Of the library's sources, which each sentence's `found` is true of."""
    searched: Searched
    followed: list[str]
    """The names of the subjects that the desk follows."""


class Description(Body):
    """What is left out stays as it is."""

    title: Name = None
    date: Day | None = Field(None, description="When it was said. Null forgets it.")
    place: Name = Field(None, description="What 'we' and 'this country' mean.")


class Naming(Description):
    seen: Description = Field(
        default_factory=Description.model_construct,
        description="The old values. If one is another by now, nothing is changed.",
    )


@router.get("")
def list_transcripts(desk: TheDesk) -> TranscriptList:
    """Newest first."""
    with desk.file.reading() as db:
        return TranscriptList(transcripts.summaries(db), events.latest(db))


@router.post("", openapi_extra=FILE_AS_BODY, responses=ACCEPTED)
async def add_transcript(
    file: FileToRead,
    title: Label | None = None,
    date: Day | None = None,
    place: Name = None,
    speaker: Name = None,
) -> Job:
    """Read and rank a file of any kind that `claimsift read` takes.

    `date` is when it was said, and `speaker` who says what has no label.
    """
    return await file.job(
        "transcript",
        partial(file.desk.add_transcript, title=title, day=date, place=place, speaker=speaker),
    )


@router.get("/{transcript}")
def get_transcript(transcript: ScoredTranscript, desk: TheDesk) -> WholeTranscript:
    """Its sentences in order. Follow the events after `last_event` to miss no change."""
    searched, followed = desk.checker.searched(), [each.name for each in desk.checker.followed()]
    with desk.file.reading() as db:
        summary, said = transcripts.summary(db, transcript), transcripts.sentences(db, transcript)
        whole = WholeTranscript(
            summary, said, events.latest(db), revision_of(db), searched, followed
        )
    desk.backlog.watch(transcript)
    return whole


@router.patch("/{transcript}")
async def rename_transcript(
    transcript: TranscriptId, asked: Naming, act: Acting, desk: TheDesk
) -> Transcript:
    changes = asked.model_dump(exclude_unset=True)
    seen = changes.pop("seen", {})
    if not changes:
        raise InputError(Message("nothing_to_describe"))
    changed = await saved(desk, transcripts.describe, act, transcript, changes, seen)
    desk.backlog.watch(transcript)
    return changed


@router.delete("/{transcript}", status_code=204)
async def delete_transcript(transcript: TranscriptId, desk: TheDesk) -> None:
    """With its decisions, its checks in the library and its recording, for good."""
    await desk.lanes.saving.run(desk.delete_transcript, transcript)
    await run_in_threadpool(desk.publisher.catch_up)


@router.put("/{transcript}/recording", openapi_extra=FILE_AS_BODY)
async def attach_recording(
    transcript: TranscriptId, name: FileName, request: Request, desk: TheDesk
) -> Transcript:
    """The audio or video that goes with a transcript that has times. It is not transcribed."""
    upload = await received(request, desk, name)
    try:
        return await desk.lanes.saving.run(desk.add_recording, transcript, upload)
    finally:
        upload.discard()


@router.get(
    "/{transcript}/recording",
    response_class=FileResponse,
    responses={
        200: {"content": {"*/*": {}}},
        206: {"content": {"*/*": {}}, "description": "The range asked for."},
    },
)
def get_recording(transcript: TranscriptId, desk: TheDesk) -> FileResponse:
    with desk.file.reading() as db:
        kind = transcripts.recording_type(db, transcript)
    if not kind or not desk.recording(transcript).is_file():
        raise Missing(Message("no_recording"))
    return FileResponse(desk.recording(transcript), media_type=kind)
