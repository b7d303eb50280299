"""Arabic spelling, and the cue lists in Arabic."""

import hashlib
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from claimsift.lab.datasets.lexicons import Lexicons
from claimsift.lab.papers.words import Lexicon, lower_tokens

GLOSSARY = Path(__file__).with_name("glossary-ar.txt")

_VOWEL_MARKS_AND_TATWEEL = "".join(map(chr, [*range(0x64B, 0x660), 0x670, 0x640]))
_PLAIN = str.maketrans("أإآٱىة٠١٢٣٤٥٦٧٨٩", "اااايه0123456789", _VOWEL_MARKS_AND_TATWEEL)
_PROCLITICS = [
    conjunction + particle
    for conjunction in ("", "و", "ف")
    for particle in ("", "ب", "ل", "س", "ال", "بال", "كال", "لل")
]
_ENDINGS = ("", "ه", "ها", "هم", "ت", "ات", "ون", "ين", "وا", "نا", "ا")
_SHORTEST_STEM = 3


def normalise(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_PLAIN)


class Cues:
    """A lexicon that finds a word under its clitics and its commonest inflections."""

    def __init__(self, entries: Iterable[str]) -> None:
        self._by_first: dict[str, list[list[str]]] = {}
        for first, *rest in (lower_tokens(normalise(entry)) for entry in entries):
            self._by_first.setdefault(first, []).append(rest)

    def matches(self, tokens: Sequence[str]) -> Iterator[range]:
        for start, token in enumerate(tokens):
            for stem in _stems(token) & self._by_first.keys():
                for rest in self._by_first[stem]:
                    if list(tokens[start + 1 : start + 1 + len(rest)]) == rest:
                        yield range(start, start + 1 + len(rest))


def _stems(word: str) -> set[str]:
    bare = {word.removeprefix(clitic) for clitic in _PROCLITICS}
    stems = {form.removesuffix(ending) for form in bare for ending in _ENDINGS}
    # The glossary gives the present tense in the third person masculine.
    stems |= {"ي" + stem[1:] for stem in stems if stem.startswith(("ا", "ن", "ت"))}
    return {word} | {stem for stem in stems if len(stem) >= _SHORTEST_STEM}


@cache
def _glossary() -> dict[str, list[str]]:
    lines = GLOSSARY.read_text("utf-8").splitlines()
    entries = (line.partition(": ") for line in lines if not line.startswith("#"))
    return {key: forms.split(", ") for key, _, forms in entries}


def translations(entry: str) -> list[str]:
    """The Arabic for an entry of an English cue list, or nothing if it was not translated."""
    return _glossary().get(hashlib.sha256(entry.encode()).hexdigest()[:10], [])


def translated(lists: Lexicons) -> list[str]:
    entries = {entry for entries in lists.values() for entry in entries}
    return sorted({form for entry in entries for form in translations(entry)})


def coverage(lists: Lexicons, english: Iterable[str]) -> dict[str, dict[str, int]]:
    """For each list, how many entries are translated, and how many of their uses in a text."""
    sentences = [lower_tokens(sentence) for sentence in english]

    def uses(entries: list[str]) -> int:
        lexicon = Lexicon(entries)
        return sum(1 for tokens in sentences for _ in lexicon.matches(tokens))

    counts = {}
    for name, entries in lists.items():
        known = [entry for entry in entries if translations(entry)]
        counts[name] = {
            "entries": len(entries),
            "translated": len(known),
            "uses": uses(entries),
            "translated_uses": uses(known),
        }
    return counts
