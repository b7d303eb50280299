"""What the stance models learn about evidence, in the form in which `check` puts claims to them."""

import random
import re
from collections.abc import Callable

from claimsift.checking.context import Claim
from claimsift.claims.comparison import DIFFERENT, compared
from claimsift.claims.reader import statements
from claimsift.claims.statements import Utterance
from claimsift.lab.datasets import arabic_checks, assignments, evidence, model_labelled, near_misses
from claimsift.lab.datasets.model_labelled import SAME, STANCE_OF, UNRELATED
from claimsift.lab.datasets.near_misses import Judged
from claimsift.lab.datasets.stance import Pair

UNOPPOSED = "supports or neutral"
MOST_WORDS = 90
SHARE_OF_NOISE = 0.2

_NAMED = re.compile(
    r"(?:President )?([A-Z][a-z]+ [A-Z][a-z]+) (?=(?:has|is|was|will|[a-z]+ed|said) )"
)
_INTRODUCTIONS = (
    *("Let us talk about {}.", "Look at the record of {}.", "And then there is {}."),
    *("{} was in the news again this week.", "You all know {}.", "My opponent is {}."),
)
_DENIAL = re.compile("ليس|مفبرك|قديم|لا صحة|لم |مضلل|زائف|غير صحيح|يعود|تعود")


def evidence_examples(counts: dict[str, int], rng: random.Random) -> list[Pair]:
    """A count above the size of its source repeats that."""
    sources: dict[str, Callable[[], list[Pair]]] = {
        "averitec": lambda: averitec_pairs("train", rng),
        "written": lambda: written_pairs("train", "en"),
        "written_arabic": lambda: written_pairs("train", "ar"),
        "debunks": lambda: _debunks("en"),
        "debunks_arabic": lambda: _debunks("ar"),
        "real_sources": lambda: _real_pairs("en", rng),
        "real_sources_arabic": lambda: _real_pairs("ar", rng),
        "factir": lambda: _searched(near_misses.factir(), rng),
        "factcheck_bench": lambda: _searched(near_misses.factcheck_bench(), rng),
        "austr": lambda: _searched(near_misses.austr(), rng),
        "wice": _cited_sentences,
        "covid_fact": lambda: _balanced(evidence.covid_fact(), rng),
        "pronouns": lambda: _with_pronouns(rng),
        "arabic_reviews": _review_titles,
    }
    return [pair for name, count in counts.items() for pair in drawn(sources[name], count, rng)]


def drawn[Drawn](source: Callable[[], list[Drawn]], count: int, rng: random.Random) -> list[Drawn]:
    examples: list[Drawn] = []
    while (lacking := count - len(examples)) and (pool := source()):
        examples += rng.sample(pool, min(lacking, len(pool)))
    return examples


def averitec_pairs(split: str, rng: random.Random | None = None) -> list[Pair]:
    """In training, half of the claims go without their speaker."""
    return [
        Pair(Claim(claim.claim, speaker=speaker).phrased, text, STANCE_OF[label])
        for claim, text, _, label in model_labelled.averitec_passages(split)
        for speaker in [None if rng and rng.random() < 0.5 else claim.speaker]
    ]


def written_pairs(split: str, language: str) -> list[Pair]:
    """A passage about something else stays neutral even if it has the claim's own figure."""
    pairs = []
    for claim, passages in model_labelled.written(split, language):
        pairs += [Pair(claim, text, STANCE_OF[label]) for label, text in passages]
        neutral = (Utterance(text, language) for label, text in passages if label == "N")
        ours, *others = statements([Utterance(claim, language), *neutral])
        pairs += [
            Pair(claim, each.they.text.replace(theirs.text, figure.text), "neutral")
            for other in others
            for each in compared(ours, other)[:1]
            if each.figure is DIFFERENT
            if (figure := each.ours.figure) and (theirs := each.theirs.figure)
        ]
    return pairs


def _debunks(language: str) -> list[Pair]:
    """Passages with the claim's own words, whose framing alone gives the side."""
    return [
        Pair(claim, text, STANCE_OF[label])
        for claim, passages in model_labelled.written("train", f"debunks-{language}")
        for label, text in passages
    ]


def _real_pairs(language: str, rng: random.Random) -> list[Pair]:
    found = (pair for pair in assignments.pairs("train") if pair.claim.language == language)
    return _searched([Judged(pair.claim.phrased, pair.text, pair.label) for pair in found], rng)


def _searched(found: list[Judged], rng: random.Random) -> list[Pair]:
    """Plain noise teaches little, so most of it is left out."""
    return [
        Pair(claim, text, STANCE_OF[label])
        for claim, text, label in found
        if len(f"{claim} {text}".split()) <= MOST_WORDS
        and (label != UNRELATED or rng.random() < SHARE_OF_NOISE)
    ]


def _cited_sentences() -> list[Pair]:
    """WiCE's training claims are borne out in part."""
    return [
        Pair(Claim(each.claim, before=(each.context or "",)).phrased, text, UNOPPOSED)
        for each in evidence.wice()
        if each.split == "train"
        for text in each.evidence[:2]
    ]


def _balanced(pairs: list[Pair], rng: random.Random) -> list[Pair]:
    """Each passage once for and once against, so that only the claim's words can tell."""
    sides: dict[str, dict[str, Pair]] = {}
    for pair in rng.sample(pairs, len(pairs)):
        if len(pair.perspective.split()) <= MOST_WORDS:
            sides.setdefault(pair.perspective, {})[pair.stance] = pair
    return [pair for both in sides.values() if len(both) == 2 for pair in both.values()]


def _with_pronouns(rng: random.Random) -> list[Pair]:
    """The claim's subject moves to the sentence before. With another name there, no side holds."""
    named = [
        (found[1], found.string[found.end() :], pair)
        for pair in averitec_pairs("train", rng)
        if (found := _NAMED.match(pair.claim))
    ]
    names, pairs = sorted({name for name, _, _ in named}), []
    for name, rest, pair in named:
        other = rng.choice(names)
        swapped = name.split()[-1] in pair.perspective and other != name and rng.random() < 0.35
        before = rng.choice(_INTRODUCTIONS).format(other if swapped else name)
        claim = Claim(f"{rng.choice(['He', 'She', 'And he'])} {rest}", before=(before,))
        pairs.append(Pair(claim.phrased, pair.perspective, "neutral" if swapped else pair.stance))
    return pairs


def _review_titles() -> list[Pair]:
    """The title of a debunk opposes its rumour, and not another rumour on the subject."""
    denials = {
        review.id: review.title
        for review in arabic_checks.reviews()
        if review.split == "train" and _DENIAL.search(review.title) and review.title != review.claim
    }
    pairs = []
    for text, origin, kind, labels in arabic_checks.asked("train"):
        if kind == "published" and _DENIAL.search(text):
            continue
        labels = {origin.id: SAME, **labels} if kind == "published" else labels
        judged = [(denials[check], label) for check, label in labels.items() if check in denials]
        pairs += [
            Pair(text, t, "opposes" if label == SAME else "neutral") for t, label in judged[:2]
        ]
    return pairs
