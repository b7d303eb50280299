"""Correcting a transcript."""

from typing import Annotated

from fastapi import APIRouter, Depends
from pydantic import AfterValidator, Field, StringConstraints

from claimsift.desk.editing import Corrected, Half, Target
from claimsift.desk.web.parameters import (
    NOT_BLANK,
    Acting,
    Body,
    Name,
    ScoredTranscript,
    SentenceId,
    SentenceIndex,
    TheDesk,
)
from claimsift.newsroom import limits

router = APIRouter(prefix="/transcripts/{transcript}", tags=["Corrections"])
SENTENCE = "/sentences/{index}"

_ON_ONE_LINE = AfterValidator(lambda text: " ".join(text.split()))
Words = Annotated[str, StringConstraints(max_length=limits.PIECE_CHARACTERS, pattern=NOT_BLANK)]
Speaker = Annotated[str, StringConstraints(max_length=255, pattern=NOT_BLANK), _ON_ONE_LINE]
_WAS = "What it was when you began. If it is something else by now, nothing is changed."


async def _target(
    transcript: ScoredTranscript, index: SentenceIndex, sentence: SentenceId = None
) -> Target:
    return Target(transcript, index, sentence)


At = Annotated[Target, Depends(_target)]


class Renaming(Body):
    old: str | None = Field(description="Null is all that has no speaker.")
    new: Speaker


class Attribution(Body):
    speaker: Name
    last: int | None = Field(None, ge=0, le=limits.SENTENCES, description="The index it ends at.")
    last_sentence: int | None = Field(None, ge=0, le=2**31, description="That sentence's `id`.")


class NewWords(Body):
    text: Annotated[Words, _ON_ONE_LINE]
    was: str | None = Field(None, description=_WAS)


class Rewording(Body):
    text: Annotated[str, StringConstraints(max_length=limits.CLAIM_CHARACTERS), _ON_ONE_LINE]
    was: str | None = Field(None, description=_WAS)


class Joining(Body):
    next_sentence: int | None = Field(None, description="The `id` that the next one should have.")


class Splitting(Body):
    before: str = Field(description="Its text up to the cut.")
    keep: Half | None = Field(
        None,
        description="The half that keeps the decisions. Null is the one with the words that were "
        "rated or corrected, or else the one that scores higher. "
        "A rating that fits neither is refused.",
    )


@router.post("/speakers")
async def rename_speaker(
    transcript: ScoredTranscript, asked: Renaming, act: Acting, desk: TheDesk
) -> Corrected:
    """A name that is in use merges the two. A live transcript's later sentences follow."""
    return await desk.lanes.editing.run(desk.editor.rename, act, transcript, asked.old, asked.new)


@router.put(f"{SENTENCE}/speaker")
async def give_to_speaker(at: At, asked: Attribution, act: Acting, desk: TheDesk) -> Corrected:
    """This sentence, or all from it to the `last`."""
    last = at if asked.last is None else Target(at.transcript, asked.last, asked.last_sentence)
    return await desk.lanes.editing.run(desk.editor.attribute, act, at, last, asked.speaker)


@router.put(f"{SENTENCE}/text")
async def correct_words(at: At, asked: NewWords, act: Acting, desk: TheDesk) -> Corrected:
    """The words as first read stay in `as_read`."""
    return await desk.lanes.editing.run(desk.editor.correct, act, at, asked.text, asked.was)


@router.put(f"{SENTENCE}/wording")
async def reword_claim(at: At, asked: Rewording, act: Acting, desk: TheDesk) -> Corrected:
    """Its evidence is then sought for these words alone. An empty `text` takes them back."""
    was = (asked.was or "") if "was" in asked.model_fields_set else None
    return await desk.lanes.editing.run(desk.editor.reword, act, at, asked.text, was)


@router.post(f"{SENTENCE}/join")
async def join_sentences(
    at: At, act: Acting, desk: TheDesk, asked: Joining | None = None
) -> Corrected:
    """With the next one. The whole gets the decisions, notes and pins of both."""
    next_id = asked.next_sentence if asked else None
    return await desk.lanes.editing.run(desk.editor.join, act, at, next_id)


@router.post(f"{SENTENCE}/split")
async def split_sentence(at: At, asked: Splitting, act: Acting, desk: TheDesk) -> Corrected:
    return await desk.lanes.editing.run(desk.editor.split, act, at, asked.before, asked.keep)
