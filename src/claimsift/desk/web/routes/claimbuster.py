"""ClaimBuster's routes, so that its clients only change their base address."""

from dataclasses import dataclass
from typing import Annotated
from urllib.parse import unquote

from fastapi import APIRouter, Depends, Path, Request
from pydantic import BaseModel
from starlette.convertors import PathConvertor, register_url_convertor

from claimsift.arguments import checked_text
from claimsift.checking.term_index import TermIndex
from claimsift.desk.desk import Desk
from claimsift.desk.web.parameters import TheDesk
from claimsift.desk.web.routes.analysis import Text
from claimsift.languages.detection import language_of
from claimsift.newsroom.store.transcripts import check_length
from claimsift.reading import of_sentences, sentences
from claimsift.records.documents import Sentence
from claimsift.reports.hits import described


class _AnyText(PathConvertor):
    regex = r"[\s\S]*"


register_url_convertor("claimsift_text", _AnyText())
# Its clients do not all declare their JSON. The guard stops other websites that would not either.
router = APIRouter(tags=["ClaimBuster"], strict_content_type=False)


class InputText(BaseModel):
    input_text: Text


@dataclass(frozen=True)
class Score:
    text: str
    index: int
    score: float


@dataclass(frozen=True)
class Scores:
    results: list[Score]


@dataclass(frozen=True)
class Justification:
    claim: str
    truth_rating: str
    url: str
    speaker: str
    search: str
    """Who checked it."""


@dataclass(frozen=True)
class FactMatches:
    claim: str
    justification: list[Justification]
    origin: str = "Claim Matcher"


@dataclass(frozen=True)
class Answer:
    question: str
    justification: str
    source: str
    truth_rating: str = "Indeterminable"
    """ClaimBuster's word for no verdict, as claimsift gives none."""


@dataclass(frozen=True)
class Answers:
    claim: str
    justification: list[Answer]
    origin: str = "Knowledge Bases"


async def _in_address(text: Annotated[str, Path()], request: Request) -> str:
    """Clients paste text into the address as it is, where a question mark starts a query."""
    query = unquote(request.scope["query_string"].decode(errors="replace"))
    return checked_text(f"{text}?{query}" if query else text, "The text")


InAddress = Annotated[str, Depends(_in_address)]


@router.get("/score/text/sentences/{text:claimsift_text}")
async def score_sentences(text: InAddress, desk: TheDesk) -> Scores:
    """A score for each sentence, in the order of the text."""
    return await _scores(desk, text, split=True)


@router.post("/score/text/sentences", include_in_schema=False)
@router.post("/score/text/sentences/")
async def score_posted_sentences(asked: InputText, desk: TheDesk) -> Scores:
    return await _scores(desk, asked.input_text, split=True)


@router.get("/score/text/{text:claimsift_text}")
async def score_text(text: InAddress, desk: TheDesk) -> Scores:
    """One score for the whole text."""
    return await _scores(desk, text, split=False)


@router.post("/score/text", include_in_schema=False)
@router.post("/score/text/")
async def score_posted_text(asked: InputText, desk: TheDesk) -> Scores:
    return await _scores(desk, asked.input_text, split=False)


@router.get("/query/fact_matcher/{text:claimsift_text}")
async def match_facts(claim: InAddress, desk: TheDesk) -> FactMatches:
    """The library's fact-checks that match, with their publishers' ratings. Unknown is ""."""
    lane = desk.lanes.for_ranking(len(claim))
    checks = (await lane.run(desk.checker.match, [claim]))[0].fact_checks
    found = [
        Justification(
            c.claim, c.rating or "", c.url or "", c.speaker or "", c.publisher or c.source
        )
        for c in checks
    ]
    return FactMatches(claim, found)


@router.get("/query/knowledge_bases/{text:claimsift_text}")
async def query_sources(claim: InAddress, desk: TheDesk) -> Answers:
    """What the library's statistics and passages say on the claim, without a verdict."""

    def work() -> Answers:
        document = of_sentences([claim])
        (found,) = desk.checker.examine(TermIndex(document), document.sentences)
        tables = [(f"{each.series}. {each.text}", each.source) for each in found.statistics]
        texts = (*tables, *map(described, found.passages))
        return Answers(claim, [Answer(claim, text, source) for text, source in texts])

    return await desk.lanes.for_stance(len(claim), explain=True).run(work)


async def _scores(desk: Desk, text: str, split: bool) -> Scores:
    def work() -> Scores:
        # Not the reader of transcripts, which would drop what it takes for labels and headings.
        spans = sentences.spans(text, language_of(text)) if split else [(0, len(text))]
        check_length(len(spans))
        units = [Sentence(index=i, text=text[start:end]) for i, (start, end) in enumerate(spans)]
        scores = desk.models.scores(units).tolist()
        return Scores([Score(u.text, u.index, s) for u, s in zip(units, scores, strict=True)])

    return await desk.lanes.for_ranking(len(text)).run(work)
