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
    not_denying: Patterns = ()
    """Phrases with a negation that denies nothing."""
    connectives: Patterns
    pointing_back: Patterns
    """Folded openings, after any connective, that lean on the sentence before."""
    reported_speech: Patterns
    opens_phrase: Words
    opens_sentence: Patterns
    cannot_end_sentence: Patterns


@dataclass(frozen=True, kw_only=True)
class Numbers:
    cardinals: Values
    scales: Values
    short_scales: Values = ()
    """They count only after digits."""
    multiples: Values
    joined_to_numbers: Words = ()
    joining_numbers: Words = ()
    months: Values
    months_that_are_words: Words = ()
    before_dates: Words


@dataclass(frozen=True, kw_only=True)
class Names:
    male_titles: Words
    female_titles: Words
    courtesy_titles: Words
    offices: Words
    short_offices: Spellings
    roles: Words
    suffixes: Words = ()
    particles: Words = ()
    opens_surname: Words
    headings: Words
    """They head a paragraph of an article or a form, or lead into speech, and are no names."""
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
    page: Words
    page_of: Words
    text_columns: Words
    """Like the next three, the likeliest first."""
    speaker_columns: Words
    start_columns: Words
    end_columns: Words


@dataclass(frozen=True, kw_only=True)
class Rules:
    writing: Writing
    grammar: Grammar
    numbers: Numbers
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


def either(patterns: Patterns) -> str:
    return f"(?:{'|'.join(patterns)})"
