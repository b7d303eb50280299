"""Claims with their own evidence, and with the passages of other claims that a search confuses."""

import random
from collections.abc import Sequence

from claimsift.checking.context import Claim, phrased
from claimsift.lab.datasets import assignments, evidence, model_labelled, near_misses
from claimsift.lab.datasets.evidence import Sourced
from claimsift.lab.datasets.model_labelled import UNRELATED
from claimsift.lab.training.evidence_examples import MOST_WORDS
from claimsift.lab.training.pairs import UNKNOWN, Example, closest_by_words
from claimsift.lab.training.stance_examples import early_articles
from claimsift.reading.sentences import spans

WRONG_FOR_EACH_CLAIM = 4
PROBABLY, PERHAPS = 0.8, 0.4
TARGETS = {"S": (1, 1, 1), "O": (UNKNOWN, 1, 1), "N": (0, 1, PROBABLY), UNRELATED: (0, UNKNOWN, 0)}


def real_sources(split: str) -> list[Example]:
    """Sentences of real speeches, with what search puts forward among their sources."""
    return [
        Example(claim.phrased, phrased(text, None, source.title), *TARGETS[label])
        for claim, text, source, label, _ in assignments.pairs(split)
    ]


def searched(pairs: Sequence[near_misses.Judged]) -> list[Example]:
    return [
        Example(claim, text, *TARGETS[label])
        for claim, text, label in pairs
        if len(f"{claim} {text}".split()) <= MOST_WORDS
    ]


def averitec(split: str, rng: random.Random | None = None) -> list[Example]:
    """Another claim's passage that was labelled as bearing on this one is not held against it."""
    claims = [claim for claim in evidence.averitec() if claim.split == split]
    labelled = model_labelled.averitec_passages(split)
    examples = [
        Example(_phrased(claim, rng), text, evidence=float(own) if label == "N" else 1.0)
        if label != UNRELATED
        else Example(_phrased(claim, rng), text, evidence=PERHAPS * own)
        for claim, text, own, label in labelled
    ]
    bearing = [(each.claim.claim, each.text) for each in labelled if each.label != UNRELATED]
    texts = [[s for text in claim.evidence for s in _sentences(text)] for claim in claims]
    for claim, own, others in zip(claims, texts, _confused(claims, texts), strict=True):
        good = " ".join(text for said, text in bearing if said == claim.claim)
        sample = (rng or random.Random(0)).sample(own, min(len(own), 2))
        examples += [Example(_phrased(claim, rng), text, evidence=PROBABLY) for text in sample]
        examples += [Example(_phrased(claim, rng), t, evidence=0) for t in others if t not in good]
    return examples


def wice(split: str, rng: random.Random | None = None) -> list[Example]:
    claims = [claim for claim in evidence.wice() if claim.split == split]
    lines = [
        [phrased(line, None, page.title) for page in claim.pages for line in page.paragraphs]
        for claim in claims
    ]
    examples = []
    for claim, own, others in zip(claims, lines, _confused(claims, lines), strict=True):
        supporting = [phrased(line, None, claim.pages[0].title) for line in claim.evidence]
        (near,) = closest_by_words(
            [claim.claim], claim.pages[0].paragraphs, WRONG_FOR_EACH_CLAIM + 2
        )
        wrong = [
            line for line in (*(own[at] for at in near), *others[:2]) if line not in supporting
        ]
        examples += [Example(_phrased(claim, rng), line, evidence=1) for line in supporting[:4]]
        examples += [Example(_phrased(claim, rng), line, evidence=0) for line in wrong]
    return examples


def covid_fact(rng: random.Random) -> list[Example]:
    """Evidence bears on a claim whichever side it takes."""
    by_evidence: dict[str, list[str]] = {}
    for pair in evidence.covid_fact():
        by_evidence.setdefault(pair.perspective, []).append(pair.claim)
    claims = [_bare(rng.choice(said)) for said in by_evidence.values()]
    return _own_and_other(claims, list(map(_sentences, by_evidence)), rng)


def articles(rng: random.Random) -> list[Example]:
    """A checked claim with the closest factual sentences of its article, and of other articles."""
    found = early_articles(rng)
    claims = [_bare(check.claim.replace('"', "").removeprefix("Says ")) for check, _ in found]
    closest = [
        [sentences[at] for at in closest_by_words([check.claim], sentences, 4)[0]]
        for check, sentences in found
    ]
    return _own_and_other(claims, closest, rng)


def _own_and_other(
    claims: list[Sourced], texts: list[list[str]], rng: random.Random
) -> list[Example]:
    return [
        Example(claim.claim, rng.choice(choices), evidence=target)
        for claim, own, others in zip(claims, texts, _confused(claims, texts), strict=True)
        for choices, target in ((own, PROBABLY), (others, 0.05))
        if choices
    ]


def _confused(claims: Sequence[Sourced], texts: list[list[str]]) -> list[list[str]]:
    """For each claim, the texts of other claims that share most of its words."""
    pool = [text for own in texts for text in own]
    found = closest_by_words([claim.claim for claim in claims], pool, 60)
    return [
        [pool[at] for at in near if pool[at] not in own][:WRONG_FOR_EACH_CLAIM]
        for near, own in zip(found, texts, strict=True)
    ]


def _phrased(claim: Sourced, rng: random.Random | None) -> str:
    speaker = claim.speaker if rng is None or rng.random() < 0.5 else None
    return Claim(claim.claim, speaker=speaker, before=(claim.context or "",)).phrased


def _bare(text: str) -> Sourced:
    return Sourced(text, (), (), None, "train")


def _sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in spans(text, "en") if text[start:end].count(" ") > 2]
