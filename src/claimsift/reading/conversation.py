"""Whether the words before a document's colons name speakers, or head a report's paragraphs."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from claimsift.languages import GRAMMAR
from claimsift.reading.layouts import Label, Layout
from claimsift.reading.names import are_forms_of_address

_LATIN_WORD = re.compile(r"[A-Za-z]+")
_HEADING = re.compile(r"\s{0,40}[A-Z][A-Z ]{2,40}:")
_PERSONAL = frozenset((*GRAMMAR.first_person, *GRAMMAR.second_person))
_LONGEST_ACRONYM = 6
_LONG_TURN = 1500
WORDS_TO_TELL = 300
WORDS_FOR_EACH_PRONOUN = 300
"""People who talk say "I", "we" or "you" about once in twenty words."""
_SAMPLE = 200_000


def are_headings(labels: Collection[Label], lines: Sequence[str]) -> bool:
    names = [label.name for label in labels if label.name]
    if not names or any(label.time is not None or label.layout is Layout.TURN for label in labels):
        return False
    if are_forms_of_address(names):
        return True
    if 2 * sum(name.titled or name.role for name in names) > len(names):
        return False
    text = "\n".join(lines)
    uses = Counter(name.written for name in names)
    # People take turns, whereas a report or a form goes from one heading to the next.
    if len(uses) > 0.8 * len(names) and _are_among_headings(labels, lines, len(text)):
        return True
    words = Counter(_LATIN_WORD.findall(text[:_SAMPLE]))
    personal = sum(n for word, n in words.items() if word.lower() in _PERSONAL and word != "US")
    in_latin = 10 * words.total() > min(len(text), _SAMPLE)
    if in_latin and words.total() > max(WORDS_TO_TELL, WORDS_FOR_EACH_PRONOUN * personal):
        return 2 * len(names) < sum(map(bool, lines)) / 2 or not personal
    return 2 * sum(n for name, n in uses.items() if _is_acronym(name, text)) > len(names)


def _are_among_headings(labels: Collection[Label], lines: Sequence[str], size: int) -> bool:
    if any(label.layout is Layout.RECORD for label in labels):
        return False
    labelled = {label.line for label in labels}
    later = range(min(labelled), len(lines))
    headings = sum(at not in labelled and bool(_HEADING.match(lines[at])) for at in later)
    return headings >= max(2, len(labels)) or (len(labels) >= 8 and size > _LONG_TURN * len(labels))


def _is_acronym(name: str, text: str) -> bool:
    """Prose writes GDP as its heading does, but calls the speaker RUIZ "Ruiz"."""
    short = (
        name.isascii() and name.isalpha() and name.isupper() and 1 < len(name) <= _LONGEST_ACRONYM
    )
    return short and re.search(rf"\b[a-z]+ {name} [a-z]", text[:_SAMPLE]) is not None
