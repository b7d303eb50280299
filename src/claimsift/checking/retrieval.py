"""The stage that finds the passages that bear on a claim, and its repeats in stored transcripts."""

from typing import NamedTuple

from claimsift.checking import relevance, selection
from claimsift.checking.inquiry import Dossier, Inquiry
from claimsift.checking.repeats import repeating, worded_alike
from claimsift.checking.wording import Wording
from claimsift.languages.terms import folded_words
from claimsift.library.collection import Collection
from claimsift.library.index import CANDIDATES, Candidate, Query
from claimsift.records.evidence import Passage, Repeat

PASSAGES_CONSIDERED = 40
PASSAGES_JUDGED = 8

_SAME_PASSAGE = ("text", "speaker", "source_date")


class PassageHit(NamedTuple):
    passage: Passage
    sentence: str
    """The passage without the sentences that are there for context."""
    spoken: bool


def find_passages(inquiry: Inquiry) -> None:
    def find(dossier: Dossier) -> None:
        hits = [
            hit
            for library in inquiry.libraries
            for hit in closest(library, dossier.query, PASSAGES_CONSIDERED, inquiry.wording)
        ]
        spoken = [hit for hit in hits if hit.spoken]
        said = [(hit.sentence, hit.passage.language) for hit in spoken]
        again = [spoken[place] for place in repeating(dossier.query, said)]
        # A speaker who says it twice is no evidence for it.
        echoes = [hit for hit in again if _same_person(hit.passage.speaker, dossier.claim.speaker)]
        others = [hit.passage for hit in hits if hit not in echoes]
        dossier.relevant = _apart(selection.matches(others))
        dossier.repeats = tuple(map(_repeat, again))

    inquiry.for_each("Looking for passages", find)


def closest(
    library: Collection, query: Query, top: int, checked: Wording | None = None
) -> list[PassageHit]:
    """The best first, however weak, with no text twice and none of the `checked` document's own."""

    def is_its_own(candidate: Candidate, wording: Wording) -> bool:
        """What a copy says differently, such as a corrected figure, is still worth showing."""
        row, sentence = candidate.row, _sentence(candidate)
        said = wording.has(sentence) or worded_alike(query, sentence)
        return said and wording.is_copied_by(library, row["source"], row["digest"])

    shortlist = library.passages.search(query, max(top, CANDIDATES))
    scored = zip(shortlist.candidates, relevance.of_passages(query, shortlist), strict=True)
    others = (each for each in scored if not (checked and is_its_own(each[0], checked)))
    return [_hit(*each) for each in selection.best_first(others, _SAME_PASSAGE)[:top]]


def _sentence(candidate: Candidate) -> str:
    return str(candidate.row["text"][candidate.row["context"] :])


def _hit(candidate: Candidate, score: float) -> PassageHit:
    row = candidate.row
    passage = Passage(
        **{name: row[name] for name in ("text", "page", "start", "speaker", "language")},
        source=row["name"],
        title=row["source_title"],
        date=row["source_date"],
        relevance=score,
    )
    return PassageHit(passage, _sentence(candidate), bool(row["spoken"]))


def _apart(passages: list[Passage]) -> list[Passage]:
    """The best few, leaving out one that holds a better one or is held by it."""
    kept: list[Passage] = []
    for passage in passages:
        if not any(passage.text in other.text or other.text in passage.text for other in kept):
            kept.append(passage)
    return kept[:PASSAGES_JUDGED]


def _same_person(first: str | None, second: str | None) -> bool:
    """Transcripts differ in titles and first names. An unnamed speaker may be anyone."""
    return not (first and second) or folded_words(first)[-1:] == folded_words(second)[-1:]


def _repeat(hit: PassageHit) -> Repeat:
    passage = hit.passage
    return Repeat(
        text=hit.sentence,
        source=passage.source,
        speaker=passage.speaker,
        start=passage.start,
        date=passage.date,
    )
