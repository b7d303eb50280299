"""The stage that finds the sentences of a document that make the same claim."""

from collections.abc import Sequence
from itertools import islice

from claimsift import progress
from claimsift.checking.context import Claim
from claimsift.checking.differences import differences
from claimsift.checking.inquiry import Inquiry
from claimsift.checking.relevance import cuts
from claimsift.checking.who_and_where import names_differ
from claimsift.checking.wording import Wording
from claimsift.languages.detection import can_share_words
from claimsift.languages.terms import terms
from claimsift.records.documents import Sentence
from claimsift.records.evidence import Repeat
from claimsift.runtime.embedder import shared_embedder

WORDINGS_CONSIDERED = 30
REPEATS_SHOWN = 10


def find_repeats(inquiry: Inquiry) -> None:
    """They go before those from stored transcripts, which keep at least half of the places."""
    name = inquiry.wording.document.name
    with progress.task("Looking for repeats", len(inquiry.dossiers)) as advance:
        for dossier in inquiry.dossiers:
            again = said_again(dossier.claim, inquiry.wording, REPEATS_SHOWN)
            here = [
                Repeat(text=s.text, source=name, speaker=s.speaker, start=s.start, index=s.index)
                for s in again[: max(REPEATS_SHOWN - len(dossier.repeats), REPEATS_SHOWN // 2)]
            ]
            dossier.repeats = (*here, *dossier.repeats)[:REPEATS_SHOWN]
            advance(1)


def said_again(claim: Claim, wording: Wording, most: int | None = None) -> list[Sentence]:
    """The document's other sentences that make the claim, with the `most` of each wording."""
    alike = wording.sharing(terms(claim.text), cuts().repeat_shared_words, WORDINGS_CONSIDERED)
    others = (
        list(islice((s for s in said if s.index not in claim.halves), most)) for said in alike
    )
    wordings = [said for said in others if said and said[0].language == claim.language]
    places = repeating(claim, [(said[0].text, claim.language) for said in wordings])
    return sorted((s for place in places for s in wordings[place]), key=lambda s: s.index)


def repeating(claim: Claim, others: Sequence[tuple[str, str]]) -> list[int]:
    """Which of the (text, language) pairs say what the claim says, with the same details."""
    least: dict[int, float] = {}
    for place, (text, language) in enumerate(others):
        if can_share_words(language, claim.language):
            if worded_alike(claim.text, text):
                least[place] = cuts().repeat
        elif not differences(claim.text, text):
            least[place] = cuts().repeat_across_languages
    if not least:
        return []
    vectors = shared_embedder().remembered([claim.text, *(others[place][0] for place in least)])
    return [p for p in least if vectors[others[p][0]] @ vectors[claim.text] >= least[p]]


def worded_alike(claim: str, text: str) -> bool:
    ours, theirs = set(terms(claim)), set(terms(text))
    enough = max(2, cuts().repeat_shared_words * max(len(ours), len(theirs)))
    return len(ours & theirs) >= enough and not (
        differences(claim, text) or names_differ(claim, text)
    )
