"""What each stretch of a claim is: a time, a figure, a place, a measure, a cue or another word."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal

from claimsift.checking.quantities.figures import DIRECTIONS, figures_in
from claimsift.checking.quantities.periods import Period
from claimsift.checking.statistics.concepts import concepts_among
from claimsift.checking.statistics.times import times_among
from claimsift.languages.places import places_among
from claimsift.languages.statistics import listed, senses, spellings
from claimsift.languages.terms import folded_set, terms
from claimsift.languages.tokens import Found, Phrases, Token, readings, tokens_of
from claimsift.reading.statistics.units import PER, base_of

Kind = Literal["time", "figure", "per", "place", "concept", "cue", "order", "plain", "word"]


@dataclass(frozen=True)
class Mark:
    kind: Kind
    sense: Any
    """A Time, a Quantity, the N of "per N", a place's key, a set of concepts, a cue or a stem."""
    written: str

    def is_cue(self, *cues: str) -> bool:
        return self.kind == "cue" and self.sense in cues


def marks_in(text: str, said: str | None, own_places: Sequence[Phrases[str]]) -> list[Mark]:
    """`own_places` are the tables' names. What is found first keeps its words."""
    tokens = tokens_of(text)
    owners: dict[int, tuple[Kind, Found[Any]]] = {}

    def enter(kind: Kind, found: Iterable[Found[Any]], shares_first: bool = False) -> None:
        for each in found:
            # "of GDP" begins with the per cent sign of its figure.
            while shares_first and each.first < each.last - 1 and each.first in owners:
                each = each._replace(first=each.first + 1)
            if owners.keys().isdisjoint(places := range(each.first, each.last)):
                owners.update(dict.fromkeys(places, (kind, each)))

    named = [*places_among(text, tokens), *_capitalised(text, tokens, own_places)]
    enter("per", _bases(tokens))
    enter("place", sorted(named, key=lambda found: found.first - found.last))
    enter("time", times_among(tokens, said))
    enter(
        "order", (each for each in senses("ordinals").within(tokens) if each.last > each.first + 1)
    )
    taken = [Found(Period(), place, place + 1) for place in owners]
    figures = (f for f in figures_in(tokens, taken) if not _is_a_cue(tokens, f.first, f.last))
    enter("figure", (Found(each.quantity, each.first, each.last) for each in figures))
    enter("cue", (cue for cue in senses("cues").within(tokens) if cue.last > cue.first + 1))
    concepts = concepts_among(tokens)
    enter(
        "concept",
        (c for c in concepts if c.last > c.first + 1 or tokens[c.first].word not in _cue_words()),
        shares_first=True,
    )
    for place in range(len(tokens)):
        for kind, phrases in (
            ("cue", senses("cues")),
            ("cue", DIRECTIONS),
            ("order", senses("ordinals")),
        ):
            enter(kind, filter(None, [phrases.at(tokens, place)]))  # type: ignore[arg-type]
        enter(*_other_word(tokens[place], place))
    marks = [
        Mark(kind, sense, text[tokens[first].start : tokens[last - 1].end])
        for place, (kind, (sense, first, last)) in sorted(owners.items())
        if place == first
    ]
    return [_weighed(marks, at) if m.is_cue("high", "low") else m for at, m in enumerate(marks)]


def _weighed(marks: list[Mark], place: int) -> Mark:
    """A "record high" and a "40-year low" are superlatives, and "high inflation" is none."""
    mark, before = marks[place], marks[max(place - 1, 0)]
    lasting = before.kind == "time" and before.sense.kind == "length"
    if lasting or before.is_cue("ever") or any(m.is_cue("since") for m in marks[place : place + 2]):
        return replace(mark, sense="most" if mark.sense == "high" else "least")
    return replace(mark, kind="plain", sense="")


@cache
def _cue_words() -> frozenset[str]:
    """No stem of a measure is looked for in them."""
    return folded_set(phrase for phrase, _ in spellings("cues"))


def _capitalised(
    text: str, tokens: Sequence[Token], names: Sequence[Phrases[str]]
) -> Iterator[Found[str]]:
    found = (each for phrases in names for each in phrases.within(tokens))
    return (each for each in found if not text[tokens[each.first].start].islower())


def _is_a_cue(tokens: Sequence[Token], first: int, last: int) -> bool:
    """As "all 50 states" and "twice as fast" are."""
    around = (senses("cues").at(tokens, place) for place in range(max(first - 1, 0), first + 1))
    return any(cue and cue.last > last for cue in around)


def _bases(tokens: Sequence[Token]) -> Iterator[Found[int]]:
    for first in range(len(tokens)):
        words = " ".join(token.word.replace(",", "") for token in tokens[first : first + 4])
        if per := PER.match(words):
            yield Found(base_of(per), first, first + len(per[0].split()))


def _other_word(token: Token, place: int) -> tuple[Kind, list[Found[str]]]:
    stem = "".join(terms(token.word))
    plain = not listed("words", "plain").isdisjoint(readings(token.word))
    return "plain" if plain or not stem or token.word.endswith("ly") else "word", [
        Found(stem, place, place + 1)
    ]
