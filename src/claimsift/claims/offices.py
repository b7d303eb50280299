"""Who led which place and when, which gives "under Obama" and "since I took office" their dates."""

import csv
import io
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from claimsift.claims.periods import dated, day_of
from claimsift.errors import InputError
from claimsift.languages.places import key_of
from claimsift.languages.statistics import senses
from claimsift.languages.terms import is_first_person
from claimsift.languages.tokens import Found, Token, tokens_of, tokens_outside
from claimsift.library.storage import default_path
from claimsift.messages import Message
from claimsift.reading import files
from claimsift.reading.speakers import is_same_person
from claimsift.records.assertions import Period
from claimsift.records.spans import Span, month_of, year_of

SHIPPED = Path(__file__).with_name("offices.csv")
COLUMNS = ("place", "name", "start", "end")


class Term(NamedTuple):
    place: str
    names: tuple[str, ...]
    first: int
    last: int
    """Months, as in a Span. For a term that goes on, the last in which that was known."""
    ended: bool


def own_terms() -> tuple[Term, ...]:
    """Return those in the user's table, if there is one."""
    named = os.environ.get("CLAIMSIFT_OFFICES")
    path = Path(named or default_path().with_name("offices.csv"))
    return _terms(files.load(path), str(path)) if named or path.exists() else ()


def terms_of_office() -> tuple[Term, ...]:
    return own_terms() + _shipped()


def term_in(words: str, speaker: str | None, place: str, today: Span | None) -> Period | None:
    """Return the term of office that some words speak of, or its first or last month."""
    tokens = tokens_of(words)
    found = senses("offices").within(tokens)
    cues = {each.sense for each in found}
    name = _name_among(tokens, found)
    if cues & {"finish", "first year"} and name and not _held_by(name, place, today, False):
        # "When Trump and his party left office" has other words beside the name.
        written = [t for t in tokens[1:] if not words[t.start : t.end].islower()]
        names = _name_among(written, senses("offices").within(written)).split()
        known = (each for each in names if _held_by(each, place, today, False))
        name = next(known, " ".join(names) if "first year" in cues else name)
    term, own = None, is_first_person(words) and "latest" not in cues
    if "election" in cues and not name:
        cues, own = cues - {"latest"} | {"start", "present"}, own and bool(speaker)
    if cues.isdisjoint(("term", "start", "finish", "first year")) or (own and name):
        return None
    if name or own:
        term = _held_by(name or speaker or "", place, today, own)
    elif cues & {"latest", "present"}:
        term = _held_in(place, today, "latest" in cues)
    if not term:
        return None
    goes_on = today and (today.first < term.last or (own and not term.ended))
    if "year before" in cues:
        return dated(year_of((term.first - 6) // 12), words)
    if "first year" in cues:
        year = dated(year_of((term.first + 6) // 12), words)
        return replace(year, part="end" if "end" in _times_in(words) else "whole")
    if "start" in cues:
        span = Span(term.first, 1)
    elif today and goes_on:
        span = Span(term.first, today.end - term.first)
    elif term.ended:
        span = (
            Span(term.last, 1) if "finish" in cues else Span(term.first, term.last + 1 - term.first)
        )
    else:
        return None
    return replace(dated(span, words), kind="term")


def own_term(speaker: str | None, place: str | None, today: Span | None) -> Period | None:
    """Return the month in which the speaker's present term began, marked as left unsaid."""
    term = _held_by(speaker or "", place or "", today, True)
    if not (term and today and (today.first <= term.last or not term.ended)):
        return None
    return replace(dated(Span(term.first, 1)), kind="term")


def home_of(mentions: Iterable[str], today: Span | None) -> str | None:
    """Return the place of the first leader whom some words name in full."""
    for words in mentions:
        tokens = tokens_of(words)
        name = _name_among(tokens, senses("offices").within(tokens))
        if " " in name and (term := _held_by(name, "", today, False)):
            return term.place
    return None


def _times_in(words: str) -> set[str]:
    return {found.sense for found in senses("times").within(tokens_of(words))}


def _name_among(tokens: Sequence[Token], cues: Iterable[Found[str]]) -> str:
    left = (t.word for t in tokens_outside(tokens, (*cues, *senses("times").within(tokens))))
    return " ".join(
        w.removesuffix("'s") for w in left if w[:1].isalnum() and not is_first_person(w)
    )


def _held_by(name: str, place: str, today: Span | None, own: bool) -> Term | None:
    """Return their term if they have had one only, or else the speaker's `own` present one."""
    held = [
        term
        for term in terms_of_office()
        if (not today or term.first <= today.first)
        and place in ("", term.place)
        and any(is_same_person(name, each) for each in term.names)
    ]
    present = [term for term in held if today and (today.first <= term.last or not term.ended)]
    # With no place, a speaker who is out of office may be a leader's namesake.
    if own and (present or not place):
        held = present
    return held[0] if len({(term.place, term.first) for term in held}) == 1 else None


def _held_in(place: str, today: Span | None, previous: bool) -> Term | None:
    if not today:
        return None
    begun = [
        term for term in terms_of_office() if term.place == place and term.first <= today.first
    ]
    latest = sorted({term.first: term for term in begun[::-1]}.values(), key=lambda t: -t.first)
    if len(latest) <= previous or latest[0].last < today.first:
        return None
    return latest[previous]


@lru_cache(maxsize=1)
def _shipped() -> tuple[Term, ...]:
    return _terms(SHIPPED.read_bytes(), SHIPPED.name)


@lru_cache(maxsize=2)
def _terms(content: bytes, name: str) -> tuple[Term, ...]:
    lines = [line for line in io.StringIO(files.decode(content, name, None)) if line[0] != "#"]
    return tuple(_rows(lines, name))


def _rows(lines: list[str], name: str) -> Iterator[Term]:
    delimiter = max(",;\t", key="".join(lines[:1]).count)
    rows = csv.DictReader(lines, delimiter=delimiter, restval="")
    rows.fieldnames = [each.strip().lower() for each in rows.fieldnames or ()]
    if not {*COLUMNS} <= {*rows.fieldnames}:
        raise InputError(Message("offices_columns", name=name, columns=", ".join(COLUMNS)))
    for row in rows:
        place, names, start, end = (row[column].strip() for column in COLUMNS)
        first, last = day_of(start), day_of(end or row.get("known") or "9999-01-01")
        if place and names and first and last and first <= last:
            months = month_of(first).first, month_of(last).first
            yield Term(key_of(place), tuple(map(str.strip, names.split("/"))), *months, bool(end))
        elif place or names or start or end:
            raise InputError(Message("offices_row", name=name, row=names or place or start))
