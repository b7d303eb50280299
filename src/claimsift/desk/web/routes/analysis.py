"""rank, stance and check, which store nothing."""

from dataclasses import dataclass, replace
from itertools import islice
from typing import Annotated, Literal, Self

from fastapi import APIRouter
from pydantic import ConfigDict, Field, StringConstraints, model_validator

from claimsift import reading
from claimsift.checking.checker import Checker
from claimsift.checking.subjects import MOST_FOLLOWED
from claimsift.checking.wanted import ANY, Wanted
from claimsift.desk.web.parameters import (
    NOT_BLANK,
    Body,
    Claim,
    Day,
    Label,
    LanguageCode,
    Name,
    TheDesk,
)
from claimsift.messages import Message
from claimsift.newsroom import limits
from claimsift.newsroom.store.transcripts import check_length
from claimsift.reading.speakers import spoken_by
from claimsift.records.assertions import Kind, Mode
from claimsift.records.claims import Phrase, RankedSentence, Stance
from claimsift.records.documents import Document
from claimsift.records.reports import Report
from claimsift.stances import phrases
from claimsift.stances.explanation import deciding
from claimsift.stances.judging import Method

router = APIRouter(tags=["Analysis"])

Text = Annotated[str, StringConstraints(max_length=limits.TEXT_CHARACTERS, pattern=NOT_BLANK)]
Perspective = Annotated[
    str, StringConstraints(max_length=limits.PERSPECTIVE_CHARACTERS, pattern=NOT_BLANK)
]


class Texts(Body):
    model_config = ConfigDict(json_schema_extra={"examples": [{"text": "Hi. Crime fell by 8%."}]})

    text: Text | None = Field(None, description="Prose, a transcript or captions. Never a path.")
    sentences: list[Text] | None = Field(
        None, min_length=1, max_length=limits.SENTENCES, description="Units to keep as they are."
    )
    language: LanguageCode | None = None
    speaker: Name = Field(None, description="Who says what has no label.")

    @property
    def characters(self) -> int:
        return len(self.text or "") + sum(map(len, self.sentences or ()))

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if (self.text is None) == (self.sentences is None):
            raise ValueError("Give either text or sentences")
        if self.characters > limits.TEXT_CHARACTERS:
            raise ValueError(f"The limit is {limits.TEXT_CHARACTERS:,} characters in all")
        return self

    def document(self) -> Document:
        if self.sentences:
            return spoken_by(reading.of_sentences(self.sentences, self.language), self.speaker)
        options = reading.ReadOptions(language=self.language)
        document = reading.read_text(self.text or "", "text", options)
        check_length(len(document.sentences))
        return spoken_by(document, self.speaker)


class Choosing(Texts):
    date: Day | None = Field(None, description="When it was said.")
    mode: list[Mode] = Field([], description="Only sentences that assert something in these modes.")
    kind: list[Kind] = Field([], description="And of these kinds.")
    subject: list[Label] = Field([], max_length=MOST_FOLLOWED, description="Only these subjects.")

    @property
    def wanted(self) -> Wanted:
        return Wanted.asked(self.mode, self.kind, self.subject)


class RankRequest(Choosing):
    top: int | None = Field(None, ge=1, description="Every sentence unless given.")
    library: bool = Field(False, description="Raise what is near an earlier fact-check.")


class CheckRequest(Choosing):
    top: int | None = Field(None, ge=1, le=limits.TOP, description="Up to 25 unless given.")
    place: Name = Field(None, description="What 'we' and 'this country' mean.")


class StanceRequest(Body):
    claim: Claim = Field(examples=["The council built 4,000 homes."])
    perspectives: list[Perspective] = Field(
        min_length=1, max_length=limits.PERSPECTIVES, examples=[["Only 1,650 were built."]]
    )
    explain: bool = False
    units: Literal["chunks", "words"] = "chunks"
    method: Method = "deletion"

    @property
    def characters(self) -> int:
        return sum(len(self.claim) + len(perspective) for perspective in self.perspectives)

    @model_validator(mode="after")
    def _explainable(self) -> Self:
        if self.explain and self.characters > limits.EXPLAINED_CHARACTERS:
            raise ValueError(Message("too_much_to_explain", limit=limits.EXPLAINED_CHARACTERS))
        return self


@dataclass(frozen=True)
class Ranking:
    sentences: list[RankedSentence]
    warnings: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class ExplainedStance(Stance):
    deciding: list[Phrase]


@dataclass(frozen=True)
class Stances:
    stances: list[ExplainedStance]


@router.post("/rank")
async def rank(asked: RankRequest, desk: TheDesk) -> Ranking:
    """The sentences from most to least worth checking. A score of 0.5 is a sensible cut."""

    def work() -> Ranking:
        document = replace(asked.document(), date=asked.date)
        ranking = (desk.checker if asked.library else Checker(desk.models)).rank(document)
        best = islice(desk.checker.sift(document, ranking, asked.wanted), asked.top)
        return Ranking(list(best), document.warnings)

    is_plain = not asked.library and asked.wanted == ANY
    return await (desk.lanes.for_ranking(asked.characters) if is_plain else desk.lanes.long).run(
        work
    )


@router.post("/stance")
async def stance(asked: StanceRequest, desk: TheDesk) -> Stances:
    """Whether each perspective supports the claim, opposes it or is neutral, in the order given.

    With `explain`, `phrases` has every phrase's weight, and `deciding` the few worth marking.
    """

    def work() -> Stances:
        pairs = [(asked.claim, text) for text in asked.perspectives]
        units = getattr(phrases, asked.units) if asked.explain else None
        judged = desk.checker.stances(pairs, units, asked.method)
        return Stances([ExplainedStance(**vars(s), deciding=deciding(s.phrases)) for s in judged])

    return await desk.lanes.for_stance(asked.characters, asked.explain).run(work)


@router.post("/check")
async def check(asked: CheckRequest, desk: TheDesk) -> Report:
    """Rank, then search the desk's library for the evidence on the best claims."""

    def work() -> Report:
        return desk.checker.check(
            replace(asked.document(), date=asked.date, place=asked.place), asked.top, asked.wanted
        )

    return await desk.lanes.long.run(work)
