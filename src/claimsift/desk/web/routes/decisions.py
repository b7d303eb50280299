"""A sentence's evidence, and what people decide about both."""

from sqlite3 import Connection
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field, StringConstraints
from starlette.concurrency import run_in_threadpool

from claimsift.desk import limits
from claimsift.desk.records import Correction, DeskSentence, Evidence
from claimsift.desk.store import decisions, findings, transcripts
from claimsift.desk.web.parameters import Body, Label, SentenceIndex, TheDesk, TranscriptId, saved
from claimsift.records.claims import StanceName
from claimsift.records.decisions import Status

router = APIRouter(prefix="/transcripts/{transcript}/sentences/{index}", tags=["Decisions"])


class DecisionChange(Body):
    status: Status | None = None
    promoted: bool = Field(False, description="It is a claim, whatever its score.")
    note: Annotated[str, StringConstraints(max_length=limits.NOTE_CHARACTERS)] = ""
    rating: Label = Field("", description="A person's own, in their own words.")
    url: Annotated[str, StringConstraints(max_length=2000)] = Field(
        "", description="Where their fact-check is published. The desk never opens it."
    )


class CorrectionChange(Body):
    rejected: bool = False
    stance: StanceName | None = Field(None, description="Null leaves the model's.")


@router.get("/evidence")
async def get_evidence(transcript: TranscriptId, index: SentenceIndex, desk: TheDesk) -> Evidence:
    """`stance` stays the model's. A person's is in `correction`."""
    known = await run_in_threadpool(desk.research.known, transcript, index)
    return known or await desk.lanes.quick.run(desk.research.evidence, transcript, index)


@router.patch("/decision")
async def decide(
    transcript: TranscriptId, index: SentenceIndex, asked: DecisionChange, desk: TheDesk
) -> DeskSentence:
    """Changes only the fields that are given. The answer comes once it is on the disk."""

    def change(db: Connection) -> DeskSentence:
        transcripts.sentence(db, transcript, index)
        decisions.change(db, transcript, index, asked.model_dump(exclude_unset=True))
        return transcripts.sentence(db, transcript, index)

    return await saved(desk, change)


@router.put("/matches/{key}")
async def correct_match(
    transcript: TranscriptId, index: SentenceIndex, key: str, asked: CorrectionChange, desk: TheDesk
) -> Evidence:
    """Reject a fact-check or passage, or correct its stance. `{}` takes a correction back."""
    said = Correction(rejected=asked.rejected, stance=asked.stance)
    return await saved(desk, findings.correct, transcript, index, key, said)
