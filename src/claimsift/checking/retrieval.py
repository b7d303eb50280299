"""The stage that finds the passages that bear on a claim, and its repeats in stored transcripts."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from claimsift.checking.comparing import comparisons
from claimsift.checking.context import Claim, phrased
from claimsift.checking.features import Features
from claimsift.checking.inquiry import Dossier, Inquiry
from claimsift.checking.leads import IN_ONE_LANGUAGE, Lead, passage_leads
from claimsift.checking.relevance import MATCH, cuts, log_odds, logistic
from claimsift.checking.repeats import repeating
from claimsift.checking.term_index import TermIndex
from claimsift.checking.verifier import EVIDENCE, verify
from claimsift.checking.windows import Location, passage_of, sentence_of, widened
from claimsift.claims.policies import of_the_subject
from claimsift.claims.reasons import why_different
from claimsift.claims.statements import Utterance
from claimsift.languages.terms import terms
from claimsift.library.collection import Collection
from claimsift.library.shortlists import CANDIDATES
from claimsift.reading.speakers import is_same_person
from claimsift.records.evidence import Passage, Repeat

VERIFIED = 10
PASSAGES_JUDGED, CLOSEST_SHOWN = 6, 3
STANDING_OUT = 4
FAR = 4
"""In log-odds. To lead or to trail by more says no more."""


class Verified(NamedTuple):
    passage: Passage
    case: str
    features: Features


def find_passages(inquiry: Inquiry) -> None:
    least = cuts().passage_verified
    strong = ([lead for lead in leads if lead.score >= least] for leads in _independent(inquiry))
    for dossier, found in zip(inquiry.dossiers, verified(strong, VERIFIED), strict=True):
        passages = [each.passage for each in found]
        dossier.relevant = [each for each in passages if each.relevance >= MATCH][:PASSAGES_JUDGED]
        short = [each for each in passages if cuts().closest <= each.relevance < MATCH]
        dossier.closest = tuple(short[:CLOSEST_SHOWN])
    _flag(inquiry.dossiers)


def _flag(dossiers: Sequence[Dossier]) -> None:
    """Give the passages those differences that hold whichever side they take."""
    shown = [(d.claim, passage) for d in dossiers for passage in (*d.relevant, *d.closest)]
    flagged = (
        replace(passage, differences=names, reason=why_different(pairs, names))
        for (_, passage), pairs in zip(shown, comparisons(shown), strict=True)
        for names in [of_the_subject(pairs)]
    )
    for each in dossiers:
        each.relevant = list(islice(flagged, len(each.relevant)))
        each.closest = tuple(islice(flagged, len(each.closest)))


def find_stored_repeats(inquiry: Inquiry) -> None:
    for _ in _independent(inquiry):
        pass


def closest(
    libraries: Sequence[Collection],
    claims: Sequence[Claim],
    top: int,
    checked: TermIndex | None = None,
) -> list[list[Verified]]:
    """For each claim the best first, however weak, and none of the `checked` document's own."""
    found = passage_leads(libraries, claims, max(top, CANDIDATES))
    return verified((_not_from(checked, leads) if checked else leads for leads in found), top)


def _independent(inquiry: Inquiry) -> Iterator[list[Lead]]:
    """Each claim's leads, once its repeats among them have been entered."""
    found = passage_leads(inquiry.libraries, inquiry.claims)
    for dossier, leads in zip(inquiry.dossiers, found, strict=True):
        yield _without_echoes(dossier, _not_from(inquiry.term_index, leads))


def _not_from(checked: TermIndex, leads: list[Lead]) -> list[Lead]:
    """What a copy says differently, such as a corrected figure, is still worth showing."""

    def is_its_own(lead: Lead) -> bool:
        if not checked.is_copied_by(lead.library, lead.row["source"], lead.row["digest"]):
            return False
        # The copy's own date may be another, which makes it no other claim.
        said = lead.words.claim.utterance._replace(text=sentence_of(lead))
        return checked.has(said.text) or bool(repeating(lead.words.claim, [said]))

    return [lead for lead in leads if not is_its_own(lead)]


def _without_echoes(dossier: Dossier, leads: list[Lead]) -> list[Lead]:
    """A speaker who says it twice is no evidence for it. An unnamed speaker may be anyone."""
    spoken = [lead for lead in leads if lead.row["spoken"]]
    said = [
        Utterance(sentence_of(lead), *(lead.row[c] for c in ("language", "speaker", "source_date")))
        for lead in spoken
    ]
    again = [spoken[position] for position in repeating(dossier.claim, said)]
    dossier.repeats = tuple(dict.fromkeys(map(_repeat, again)))
    ours = dossier.claim.speaker
    echoes = {
        id(lead)
        for lead in again
        if not (ours and lead.row["speaker"]) or is_same_person(lead.row["speaker"], ours)
    }
    return [lead for lead in leads if id(lead) not in echoes]


def verified(found: Iterable[list[Lead]], top: int) -> list[list[Verified]]:
    chosen = [(leads[0].words.claim, _apart(leads, top)) if leads else None for leads in found]
    pairs = [
        (claim.phrased, phrased(each.passage.text, None, each.passage.title))
        for claim, its in filter(None, chosen)
        for each in its
    ]
    verdicts = iter(verify(pairs))
    return [
        _weighed(each[1], list(islice(verdicts, len(each[1])))) if each else [] for each in chosen
    ]


def _apart(leads: list[Lead], top: int) -> list[Verified]:
    """The best ones as windows, of which no two share a sentence."""
    kept: list[Verified] = []
    taken: set[Location] = set()
    for lead in leads:
        if len(kept) == top:
            break
        passage, locations = widened(lead, taken)
        texts = (each.passage.text for each in kept)
        if taken & locations or any(passage.text in text or text in passage.text for text in texts):
            continue
        taken |= locations
        own = [other.score for other in leads if other.row["name"] == passage.source]
        held = lead.words.weight_in(set(terms(passage.text))) / (sum(lead.words.own.values()) or 1)
        standing = {
            "search score": lead.score,
            "spoken": lead.row["spoken"],
            "best of its source": own[0],
            "second of its source": max([*own[1:2], own[0] - FAR]),
            "share of words in the window": held,
        }
        kept.append(Verified(passage, lead.case, lead.features | standing))
    return kept


def _weighed(found: list[Verified], verdicts: list[Features]) -> list[Verified]:
    """A passage counts for more if it stands out from those of other sources."""
    strengths = [
        (each.passage.source, (each.features["search score"] + verdict[EVIDENCE]) / 2)
        for each, verdict in zip(found, verdicts, strict=True)
    ]
    weighed = []
    for (passage, case, features), verdict, (source, own) in zip(
        found, verdicts, strengths, strict=True
    ):
        ours = max(strength for its, strength in strengths if its == source)
        rival = max((s for its, s in strengths if its != source), default=-math.inf)
        features = features | verdict
        features["stands out"] = min(max(ours - max(rival, cuts().usual_rival), -FAR), FAR)
        features["behind the best of its source"] = min(ours - own, FAR)
        odds = log_odds("evidence", case, features) + cuts().spoken * features["spoken"]
        weighed.append((odds, Verified(passage, case, features)))
    return _with_relevance(sorted(weighed, key=lambda pair: -pair[0]))


def _with_relevance(best_first: list[tuple[float, Verified]]) -> list[Verified]:
    """Silence beside good evidence costs a reader more than a stray passage does. So the best
    passage gets the benefit of the doubt, as do the first few whose source stands out. Across
    languages, where less is known of a passage, none does. Nor does a transcript's sentence."""
    found: list[Verified] = []
    best = math.inf
    for position, (odds, each) in enumerate(best_first):
        standing = min(max(each.features["stands out"], 0), 1) * (position < STANDING_OUT)
        benefit = cuts().best_passage * (position == 0) + cuts().standing_out * standing
        favoured = each.case == IN_ONE_LANGUAGE and not each.features["spoken"]
        odds = min(odds + benefit * favoured, best)
        best = best if found else odds - 1e-6
        found.append(each._replace(passage=replace(each.passage, relevance=logistic(odds))))
    return sorted(found, key=lambda each: -each.passage.relevance)


def _repeat(lead: Lead) -> Repeat:
    passage = passage_of(lead)
    return Repeat(
        text=sentence_of(lead),
        source=passage.source,
        speaker=passage.speaker,
        start=passage.start,
        date=passage.date,
    )
