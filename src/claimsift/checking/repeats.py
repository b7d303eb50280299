"""The stage that finds the sentences of a document that make the same claim."""

from collections.abc import Sequence
from itertools import compress, islice

from claimsift import progress
from claimsift.checking.comparing import statements_of
from claimsift.checking.context import Claim, in_context
from claimsift.checking.inquiry import Inquiry
from claimsift.checking.relevance import cuts
from claimsift.checking.term_index import TermIndex
from claimsift.claims.policies import is_repeat
from claimsift.claims.reader import statements
from claimsift.claims.statements import Utterance
from claimsift.languages.detection import can_share_words
from claimsift.languages.terms import terms
from claimsift.records.documents import Sentence
from claimsift.records.evidence import Repeat
from claimsift.runtime.embedder import shared_embedder

WORDINGS_CONSIDERED = 30
REPEATS_SHOWN = 10


def find_repeats(inquiry: Inquiry) -> None:
    """They go before those from stored transcripts, which keep at least half of the places."""
    name = inquiry.term_index.document.name
    with progress.task("Looking for repeats", len(inquiry.dossiers)) as advance:
        for dossier in inquiry.dossiers:
            again = said_again(dossier.claim, inquiry.term_index, REPEATS_SHOWN)
            here = [
                Repeat(text=s.text, source=name, speaker=s.speaker, start=s.start, index=s.index)
                for s in again[: max(REPEATS_SHOWN - len(dossier.repeats), REPEATS_SHOWN // 2)]
            ]
            dossier.repeats = (*here, *dossier.repeats)[:REPEATS_SHOWN]
            advance(1)


def said_again(claim: Claim, term_index: TermIndex, most: int | None = None) -> list[Sentence]:
    """The document's other sentences that make the claim, with the `most` of each wording."""
    alike = term_index.sharing(terms(claim.text), cuts().repeat_shared_words, WORDINGS_CONSIDERED)
    others = (
        list(islice((s for s in said if s.index not in claim.halves), most)) for said in alike
    )
    wordings = [said for said in others if said and said[0].language == claim.language]
    found = repeating(
        claim,
        [
            in_context(said[0], term_index.document).utterance._replace(text=said[0].text)
            for said in wordings
        ],
    )
    return sorted((s for position in found for s in wordings[position]), key=lambda s: s.index)


def repeating(claim: Claim, others: Sequence[Utterance]) -> list[int]:
    """Return the positions of those that say the claim again. Only the close ones are read."""
    least: dict[int, float] = {}
    for position, other in enumerate(others):
        if not can_share_words(other.language, claim.language):
            least[position] = cuts().repeat_across_languages
        elif _share_words(claim.text, other.text):
            least[position] = cuts().repeat
    if not least:
        return []
    vectors = shared_embedder().remembered([claim.text, *(others[at].text for at in least)])
    close = [at for at in least if vectors[others[at].text] @ vectors[claim.text] >= least[at]]
    theirs = statements([others[at] for at in close])
    ours = statements_of([claim] * len(close))
    return list(compress(close, map(is_repeat, ours, theirs, strict=True)))


def _share_words(first: str, second: str) -> bool:
    ours, theirs = set(terms(first)), set(terms(second))
    return len(ours & theirs) >= max(2, cuts().repeat_shared_words * max(len(ours), len(theirs)))
