"""Pairs made by rule from factual sentences, so that their stance is known without a labeller."""

import random
import re
from collections.abc import Callable

from claimsift.lab.datasets.stance import Pair

_FIGURE = re.compile(
    r"(?<![\d.,])(?<!than )(?<!least )(?<!over )\d{1,3}(?:\.\d)?(?= (?:percent|[mb]illion))"
)
_AUXILIARY = re.compile(r"\b(is|are|was|were|will|would|did|does)( not)? (?=[a-z])")
_HEDGED = re.compile(r"\b(said|says|told|if|whether|wrote|which|who|that|when)\b", re.I)
_OPPOSITES = {
    "increased": "decreased",
    "rose": "fell",
    "higher": "lower",
    "highest": "lowest",
    "largest": "smallest",
    "voted for": "voted against",
    "supported": "opposed",
    "gained": "lost",
    "grew": "shrank",
    "raised": "cut",
    "approved": "rejected",
    "above": "below",
}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items() if second != "cut"}
_DIRECTED = re.compile(rf"\b({'|'.join(_OPPOSITES)})\b")
_LEAD_INS = ("", "", "", "Look, ", "The fact is, ", "And ", "Let me tell you, ", "But ")

Edit = Callable[[str, random.Random], str | None]


def edited_pairs(articles: list[list[str]], count: int, rng: random.Random) -> list[Pair]:
    """A sentence opposes its edited self and supports its own gist, also beside a neighbour."""
    edits: list[tuple[Edit, str]] = [
        (other_figure, "opposes"),
        (other_direction, "opposes"),
        (negated, "opposes"),
        (rounded_figure, "supports"),
        (first_clause, "supports"),
    ]
    pairs: list[Pair] = []
    for article in articles:
        edit, stance = edits[len(pairs) % len(edits)]
        for position, sentence in enumerate(article[:-1]):
            if not _HEDGED.search(sentence) and (claim := edit(sentence, rng)):
                beside = article[position + 1]
                passage = rng.choice([sentence, f"{sentence} {beside}", f"{beside} {sentence}"])
                pairs.append(Pair(_spoken(claim, rng), passage, stance))
                break
    return pairs[:count]


def other_figure(sentence: str, rng: random.Random) -> str | None:
    figure = _FIGURE.search(sentence)
    if not figure or (value := float(figure[0])) < 3:
        return None
    factor = rng.uniform(1.6, 3) if value < 33 else rng.uniform(0.2, 0.6)
    return _replaced(figure, str(round(value * factor)))


def rounded_figure(sentence: str, rng: random.Random) -> str | None:
    figure = _FIGURE.search(sentence)
    if not figure or (value := float(figure[0])) < 5 or sentence[figure.start() - 1] != " ":
        return None
    if re.search(r"(about|nearly|roughly|around|almost) $", sentence[: figure.start()], re.I):
        return None
    step = 5 if value > 25 else 1
    return _replaced(figure, f"about {round(value / step) * step}")


def other_direction(sentence: str, rng: random.Random) -> str | None:
    word = _DIRECTED.search(sentence)
    return _replaced(word, _OPPOSITES[word[0]]) if word else None


def negated(sentence: str, rng: random.Random) -> str | None:
    verb = _AUXILIARY.search(sentence)
    return _replaced(verb, f"{verb[1]} " if verb[2] else f"{verb[1]} not ") if verb else None


def first_clause(sentence: str, rng: random.Random) -> str | None:
    clause = re.match(r"(.{40,}?), (?:and|but|according|while|including) ", sentence)
    return f"{clause[1]}." if clause else None


def _replaced(match: re.Match[str], text: str) -> str:
    return match.string[: match.start()] + text + match.string[match.end() :]


def _spoken(claim: str, rng: random.Random) -> str:
    lead_in = rng.choice(_LEAD_INS)
    if lead_in and re.match(r"(The|In|A|An|It|He|She|They|There|This|For|On) ", claim):
        return lead_in + claim[0].lower() + claim[1:]
    return claim
