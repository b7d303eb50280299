"""The stage that finds the sentences of a document that make the same claim."""

from collections.abc import Sequence

from claimsift.checking.differences import differences
from claimsift.checking.inquiry import Dossier, Inquiry
from claimsift.checking.relevance import cuts
from claimsift.languages.detection import can_share_words
from claimsift.languages.terms import terms
from claimsift.library.index import Query
from claimsift.records.evidence import Repeat
from claimsift.runtime.embedder import shared_embedder

WORDINGS_CONSIDERED = 30
REPEATS_SHOWN = 10


def find_repeats(inquiry: Inquiry) -> None:
    """They go before those from stored transcripts, which keep at least half of the places."""

    def find(dossier: Dossier) -> None:
        claim, query, name = dossier.claim, dossier.query, inquiry.wording.document.name
        alike = inquiry.wording.sharing(
            query.terms, cuts().repeat_shared_words, WORDINGS_CONSIDERED
        )
        others = (
            [s for s in said[: REPEATS_SHOWN + 1] if s.index != claim.index] for said in alike
        )
        wordings = [said for said in others if said and said[0].language == claim.language]
        places = repeating(query, [(said[0].text, query.language) for said in wordings])
        again = sorted((s for place in places for s in wordings[place]), key=lambda s: s.index)
        here = [
            Repeat(text=s.text, source=name, speaker=s.speaker, start=s.start, index=s.index)
            for s in again[: max(REPEATS_SHOWN - len(dossier.repeats), REPEATS_SHOWN // 2)]
        ]
        dossier.repeats = (*here, *dossier.repeats)[:REPEATS_SHOWN]

    inquiry.for_each("Looking for repeats", find)


def repeating(claim: Query, others: Sequence[tuple[str, str]]) -> list[int]:
    """Which of the (text, language) pairs say what the claim says, with the same details."""
    least: dict[int, float] = {}
    for place, (text, language) in enumerate(others):
        if can_share_words(language, claim.language):
            if worded_alike(claim, text):
                least[place] = cuts().repeat
        elif not differences(claim.text, text):
            least[place] = cuts().repeat_across_languages
    if not least:
        return []
    similarities = shared_embedder().embed([others[place][0] for place in least]) @ claim.vector
    return [p for p, similar in zip(least, similarities, strict=True) if similar >= least[p]]


def worded_alike(claim: Query, text: str) -> bool:
    ours, theirs = set(claim.terms), set(terms(text))
    enough = max(2, cuts().repeat_shared_words * max(len(ours), len(theirs)))
    return len(ours & theirs) >= enough and not differences(claim.text, text)
