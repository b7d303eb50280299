"""What claimsift has to know of a language. Each language's module fills this in.

Every field can be added to another language's with `+`, since texts mix languages and are read
with the rules of all of them at once.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

Words = tuple[str, ...]
Patterns = tuple[str, ...]
"""Regular expressions, any of which may match."""
Spellings = tuple[tuple[str, str], ...]
"""Each spelling with the one that stands for it."""
Values = tuple[tuple[str, float], ...]


@dataclass(frozen=True, kw_only=True)
class Writing:
    stops: str
    question_marks: str
    commas: str
    semicolons: str
    percent_signs: str
    caseless_letters: str = ""
    """Like the next two, the inside of a character class."""
    vowel_marks: str = ""
    ignored_marks: str
    """What search passes over, once letters are decomposed."""
    digits: Spellings = ()
    variants: Spellings
    """Letters that search takes to be the same."""
    variants_in_names: Spellings
    abbreviations: Patterns
    """Those that sentencex does not know, without their full stop."""
    sentence_rules: Spellings = ()
    """Other languages that sentencex should split as it does this one."""


@dataclass(frozen=True, kw_only=True)
class Grammar:
    common: Words
    """Left out of the index."""
    stemmers: tuple[Callable[[str], str], ...]
    """Each takes a folded word, and leaves a word of another script as it is."""
    joined_conjunctions: Words = ()
    joined_articles: Words = ()
    negations: Words
    connectives: Patterns
    pointing_back: Patterns
    """Folded openings, after any connective, that lean on the sentence before."""
    pronouns: Words
    """Of the third person, which only a neighbouring sentence explains."""
    somebody: Words
    """Those that stand for a person."""
    first_person: Words
    our_endings: Words = ()
    """They make a verb or a noun "ours"."""
    second_person: Words = ()
    opens_phrase: Words
    opens_sentence: Patterns
    cannot_end_sentence: Patterns


@dataclass(frozen=True, kw_only=True)
class Numbers:
    """Here and in Times, a phrase is written with _ between its words."""

    cardinals: Values
    scales: Values
    short_scales: Values = ()
    """They count only after digits."""
    vague_scales: Words = ()
    """Plurals, which are no figure unless a number leads them."""
    fractions: Values
    multiples: Values
    joined_to_numbers: Words = ()
    joining_numbers: Words
    articles: Words = ()
    not_numbers: Words = ()
    """They would be, without their first letters."""
    minus: Words
    out_of: Words
    units: Spellings
    currency_signs: Spellings = ()
    """They stand before the number."""
    hedges: Spellings
    """Each with "about", "nearly", "over" or "under"."""
    ranging: Words


@dataclass(frozen=True, kw_only=True)
class Times:
    months: Values


@dataclass(frozen=True, kw_only=True)
class Names:
    male_titles: Words
    female_titles: Words
    courtesy_titles: Words
    offices: Words
    short_offices: Spellings
    roles: Words
    audiences: Words
    """They address several people at once."""
    suffixes: Words = ()
    particles: Words = ()
    places: Spellings
    """Names that Babel lacks, each with its ISO 3166 code."""
    not_places: Words
    """Names that Babel has, but which more often mean something else."""
    headings: Words
    """They head a paragraph of an article or a form, or lead into speech, and are no names."""
    within_titles: Words = ()
    """They are part of a title only beside one, as in "Right Hon."."""
    opens_heading: Words = ()
    within_roles: Words
    """Headings that may stand in a role all the same, as in "Minister for Health"."""


@dataclass(frozen=True, kw_only=True)
class Documents:
    events: Patterns
    """What a transcriber notes in brackets."""
    beside_events: Patterns
    lists_of_people: Patterns
    about_the_file: Patterns
    outages: Patterns
    """What a site says when it is down."""
    page: Words
    page_of: Words
    text_columns: Words
    """Like the other columns, the likeliest first."""
    speaker_columns: Words
    start_columns: Words
    end_columns: Words
    context_columns: Words
    date_columns: Words


@dataclass(frozen=True, kw_only=True)
class Rules:
    writing: Writing
    grammar: Grammar
    numbers: Numbers
    times: Times
    names: Names
    documents: Documents


def words(text: str) -> Words:
    return tuple(text.split())


def respelled(these: Iterable[str], those: Iterable[str]) -> Spellings:
    return tuple(zip(these, those, strict=True))


def valued(spellings: str, values: Iterable[float]) -> Values:
    """Spellings of one value are joined by a slash."""
    pairs = zip(spellings.split(), values, strict=True)
    return tuple((word, value) for group, value in pairs for word in group.split("/"))


def meaning(**spellings: str) -> Spellings:
    return tuple((word, sense) for sense, text in spellings.items() for word in text.split())


def either(patterns: Patterns) -> str:
    return f"(?:{'|'.join(patterns)})"
