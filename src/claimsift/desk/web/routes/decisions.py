"""A sentence's evidence, and what people decide about both."""

from collections.abc import Callable
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Path
from pydantic import Field, StringConstraints
from starlette.concurrency import run_in_threadpool

from claimsift.desk import deciding
from claimsift.desk.web.parameters import (
    LARGEST_NUMBER,
    NOT_BLANK,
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
from claimsift.messages import Message
from claimsift.newsroom import limits
from claimsift.newsroom.records import DeskSentence, Evidence
from claimsift.newsroom.refusals import Conflict
from claimsift.newsroom.store import findings, log, transcripts
from claimsift.records.claims import StanceName
from claimsift.records.decisions import Status

router = APIRouter(prefix="/transcripts/{transcript}/sentences/{index}", tags=["Decisions"])

NoteText = Annotated[str, StringConstraints(max_length=limits.NOTE_CHARACTERS)]
_SEEN = (
    "What the client showed: the old values of the fields, and the sentence's `text` and "
    "`reworded`. If one that matters is another by now, "
    "the answer is 409 with the `present` state."
)


class SeenSentence(Body):
    text: str = ""
    reworded: str | None = None


class DecisionFields(Body):
    status: Status | None = None
    promoted: bool = Field(default=False, description="It is a claim, whatever its score.")
    note: NoteText = ""
    rating: Label = Field(default="", description="A person's own, in their own words.")
    url: Annotated[str, StringConstraints(max_length=2000)] = Field(
        default="", description="Where their fact-check is published. The desk never opens it."
    )
    assigned: Name = Field(default=None, description="One of the desk's people.")


class SeenDecision(DecisionFields, SeenSentence):
    pass


class DecisionChange(DecisionFields):
    seen: SeenDecision = Field(default_factory=SeenDecision, description=_SEEN)


class NewNote(Body):
    text: Annotated[NoteText, StringConstraints(pattern=NOT_BLANK)]
    seen: SeenSentence = Field(default_factory=SeenSentence, description=_SEEN)


class CorrectionFields(Body):
    rejected: bool = False
    stance: StanceName | None = Field(default=None, description="Null leaves the model's.")


class SeenCorrection(CorrectionFields, SeenSentence):
    pass


class CorrectionChange(CorrectionFields):
    seen: SeenCorrection = Field(default_factory=SeenCorrection, description=_SEEN)


@dataclass(frozen=True)
class _Writing:
    """A person's request to change one sentence."""

    transcript: TranscriptId
    index: SentenceIndex
    desk: TheDesk
    act: Acting
    sentence: SentenceId = None

    def apply(
        self, db: Connection, seen: dict[str, Any], change: Callable[..., None], *args: object
    ) -> None:
        at = transcripts.key_at(db, self.transcript, self.index, self.sentence)
        if not log.repeated(db, self.act):
            deciding.refuse_if_corrected(db, at, seen)
            change(db, self.act, at, *args)

    async def decide(
        self, seen: dict[str, Any], change: Callable[..., None], *args: object
    ) -> DeskSentence:
        def applied(db: Connection) -> DeskSentence:
            self.apply(db, seen, change, *args)
            return transcripts.sentence(db, self.transcript, self.index)

        return await saved(self.desk, applied)

    async def correct(self, key: str, wanted: dict[str, Any], seen: dict[str, Any]) -> Evidence:
        place = self.transcript, self.index

        def applied(db: Connection) -> Evidence:
            at = transcripts.key_at(db, *place, self.sentence)
            # However old, or nothing could be corrected while a feed is filling the library.
            if not (finding := findings.as_saved(db, at)):
                raise Conflict(Message("claim_changed"))
            self.apply(db, seen, deciding.correct, key, wanted, seen, finding)
            return findings.with_corrections(db, at, finding)

        # The match has to be one that the library has now.
        await get_evidence(*place, self.desk, self.sentence)
        return await saved(self.desk, applied)


Writing = Annotated[_Writing, Depends()]


def _given(body: Body) -> dict[str, Any]:
    return body.model_dump(exclude_unset=True, exclude={"seen"})


@router.get("/evidence")
async def get_evidence(
    transcript: TranscriptId, index: SentenceIndex, desk: TheDesk, sentence: SentenceId = None
) -> Evidence:
    """`stance` stays the model's. A person's is in `correction`."""
    place = transcript, index, sentence
    known = await run_in_threadpool(desk.research.known, *place)
    return known or await desk.lanes.quick.run(desk.research.evidence, *place)


@router.patch("/decision")
async def decide(asked: DecisionChange, writing: Writing) -> DeskSentence:
    """Changes only the fields that are given. The answer comes once it is on the disk.

    A `rating` is for the claim as it reads now, so sending it again ends `needs_review`.
    """
    wanted, seen = _given(asked), _given(asked.seen)
    if "url" in wanted:
        wanted["url"] = asked.url.strip()
    decided = await writing.decide(seen, deciding.decide, wanted, seen)
    # Other decisions publish nothing, and need not wait for the library.
    if "url" in wanted or (decided.decision and decided.decision.url):
        await run_in_threadpool(writing.desk.publisher.catch_up)
    return decided


@router.post("/notes", status_code=201)
async def write_note(asked: NewNote, writing: Writing) -> DeskSentence:
    """Add to the thread in the decision's `notes`."""
    return await writing.decide(_given(asked.seen), deciding.write_note, asked.text.strip())


@router.delete("/notes/{note}")
async def remove_note(
    note: Annotated[int, Path(ge=0, le=LARGEST_NUMBER)], writing: Writing
) -> DeskSentence:
    """One's own, or one that has no author. The log keeps it."""
    return await writing.decide({}, deciding.remove_note, note)


@router.put("/matches/{key}")
async def correct_match(key: str, asked: CorrectionChange, writing: Writing) -> Evidence:
    """Reject a fact-check or passage, or correct its stance. `{}` takes a correction back."""
    return await writing.correct(key, asked.model_dump(exclude={"seen"}), _given(asked.seen))


@router.patch("/matches/{key}")
async def amend_match(key: str, asked: CorrectionChange, writing: Writing) -> Evidence:
    """The same for only the fields that are given, so that a stance leaves a rejection standing."""
    return await writing.correct(key, _given(asked), _given(asked.seen))
