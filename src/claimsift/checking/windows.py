"""Widening a passage to the neighbouring sentences that hold more of the claim."""

from collections.abc import Container
from dataclasses import replace
from typing import NamedTuple

from claimsift.checking.leads import Lead
from claimsift.languages.terms import terms
from claimsift.reading.sentences import ends_sentence
from claimsift.records.evidence import Passage

MOST_ADDED, MOST_WORDS = 2, 90
WORDS_IN_A_HEADING = 10
LEAST_GAIN = 0.12
"""The share of the claim's words, by weight, that a neighbour must add."""
_REACH = 4

Location = tuple[int, int, int]
"""The library, source and position of a sentence."""


class Window(NamedTuple):
    passage: Passage
    locations: set[Location]


def sentence_of(lead: Lead) -> str:
    """The passage without the sentences that are there for context."""
    return str(lead.row["text"][lead.row["context"] :])


def passage_of(lead: Lead) -> Passage:
    row = lead.row
    return Passage(
        **{name: row[name] for name in ("text", "page", "start", "speaker", "language")},
        source=row["name"],
        title=row["source_title"],
        date=row["source_date"],
        url=row["source_url"],
        fetched=row["fetched"],
    )


def widened(lead: Lead, taken: Container[Location] = ()) -> Window:
    """It stays in its paragraph, unless that is a heading, and keeps off what is `taken`."""
    passage, sentence = passage_of(lead), sentence_of(lead)
    near = lead.library.around(lead.row["source"], sentence, _REACH)
    texts = [each.text for each in near]

    def location_of(index: int) -> Location:
        return id(lead.library), lead.row["source"], index

    def text_of(first: int, last: int) -> str:
        return " ".join(texts[first : last + 1])

    last = texts.index(sentence) if sentence in texts else -1
    first = next((at for at in range(last + 1) if text_of(at, last) == passage.text), None)
    if first is None:
        return Window(passage, set())
    least = LEAST_GAIN * sum(lead.words.own.values())
    for _ in range(MOST_ADDED):
        held = lead.words.weight_in(set(terms(text_of(first, last))))
        gains = {
            (start, end): lead.words.weight_in(set(terms(text_of(start, end)))) - held
            for start, end, new in ((first, last + 1, last + 1), (first - 1, last, first - 1))
            if 0 <= new < len(near)
            and location_of(near[new].index) not in taken
            and near[new].speaker == passage.speaker
            and (
                near[new].paragraph == near[last].paragraph
                or (new > last and _is_heading(lead, texts[last]))
            )
            and len(text_of(start, end).split()) <= MOST_WORDS
        }
        if (first, last + 1) in gains and _is_heading(lead, texts[last]):
            last += 1
        elif gains and max(gains.values()) > least:
            first, last = max(gains, key=gains.__getitem__)
    locations = {location_of(each.index) for each in near[first : last + 1]}
    return Window(replace(passage, text=text_of(first, last)), locations)


def _is_heading(lead: Lead, text: str) -> bool:
    """It says nothing until what it heads is read with it."""
    plain = len(text.split()) <= WORDS_IN_A_HEADING and not any(map(str.isdigit, text))
    return plain and not lead.row["spoken"] and not ends_sentence(text)
