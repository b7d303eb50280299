"""The words of a measure as concepts that both languages share."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from claimsift.languages.places import places_among
from claimsift.languages.statistics import listed, senses, spellings
from claimsift.languages.terms import folded, terms
from claimsift.languages.tokens import Found, Phrases, Token, tokens_of, tokens_outside
from claimsift.reading.statistics.units import PER


@cache
def kinds(heading: str) -> frozenset[str]:
    """Return the concepts under "measures", "parts" or "forms" in the vocabulary."""
    return frozenset(part for _, key in spellings(heading) for part in key.split("+"))


@lru_cache(maxsize=50_000)
def concepts_in(text: str) -> frozenset[str]:
    """Return what a text names, but for places and units. An unknown word is its own stem."""
    tokens = tokens_of(text)
    found = list(_concepts_among(tokens))
    others = (
        *places_among(text, tokens),
        *senses("units").within(tokens),
        *senses("scales").within(tokens),
    )
    words = " ".join(token.word for token in tokens_outside(tokens, (*found, *others)))
    stems = {term for term in terms(PER.sub(" ", words)) if term.isalpha() and len(term) > 1}
    return frozenset(stems.union(*(each.sense for each in found)))


@cache
def technical() -> frozenset[str]:
    """Return the stems that tell no measure from another, such as those of "total" and "level"."""
    return frozenset(map(_stem, listed("words", "technical") | listed("words", "unspoken")))


def _concepts_among(tokens: Sequence[Token]) -> Iterator[Found[frozenset[str]]]:
    unspoken = listed("words", "unspoken")
    positions = [at for at, token in enumerate(tokens) if token.word not in unspoken]
    stems = [tokens[at]._replace(word=_stem(tokens[at].word)) for at in positions]
    for sense, first, last in _glossary().within(stems):
        yield Found(frozenset(sense.split("+")), positions[first], positions[last - 1] + 1)


def _stem(word: str) -> str:
    return "".join(terms(word)) or word


def _phrases() -> Iterator[tuple[list[str], str]]:
    for heading in ("forms", "parts", "measures"):
        for phrase, key in spellings(heading):
            words = folded(phrase).split("_")
            yield [_stem(word) for word in words if word not in listed("words", "unspoken")], key


@cache
def _glossary() -> Phrases[str]:
    return Phrases(("_".join(stems), key) for stems, key in _phrases())
