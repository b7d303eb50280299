"""Sentence-sized units for text without punctuation, such as automatic captions."""

import re
from collections.abc import Iterator, Mapping

from claimsift.languages import GRAMMAR, WRITING
from claimsift.languages.rules import either

_SHORTEST, _USUAL, _LONGEST = 6, 18, 32
_LONGEST_SENTENCE = 150
"""Words. Where the writer did punctuate, a long sentence is left as it is up to this length."""
_CLEAR_PAUSE = 1.0

# The bound makes a word of an endless run of letters too, as in Chinese.
_WORD = re.compile(r"\S{1,200}")
_STOP = re.compile(rf"[{WRITING.stops}۔](?!\w)|[。！？]")
_OPENS = re.compile(either(GRAMMAR.opens_sentence))
_CANNOT_END = re.compile(rf"\d+|{either(GRAMMAR.cannot_end_sentence)}")


def lacks_punctuation(text: str) -> bool:
    sample = text[:100_000]
    return (sample.count(" ") + 1) > 80 * len(_STOP.findall(sample))


def units(
    text: str, start: int, end: int, pauses: Mapping[int, float], bare: bool
) -> Iterator[tuple[int, int]]:
    """Cut text[start:end], if need be, at long pauses and between words that suggest a break."""
    if not bare and end - start <= 2 * _LONGEST_SENTENCE:
        yield start, end
        return
    words = [match.span() for match in _WORD.finditer(text, start, end)]
    if not bare and len(words) <= _LONGEST_SENTENCE and end - start <= 20 * _LONGEST_SENTENCE:
        yield start, end
        return

    def merit(cut: int) -> float:
        before, after = (text[slice(*words[at])].lower() for at in (cut - 1, cut))
        return (
            4 * pauses.get(words[cut][0], 0.0)
            + 0.3 * (words[cut][0] in pauses)
            + 1.5 * (before[-1] in WRITING.commas + WRITING.semicolons)
            + 1.0 * bool(_OPENS.fullmatch(after))
            - 2.0 * bool(_CANNOT_END.fullmatch(before))
            - 0.03 * abs(cut - first - _USUAL)
        )

    first = 0
    while first < len(words):
        reach = range(first + 3, min(first + _LONGEST, len(words) - 2))
        cut = next((at for at in reach if pauses.get(words[at][0], 0) >= _CLEAR_PAUSE), len(words))
        if cut - first > _LONGEST:
            last = min(first + _LONGEST, len(words) - _SHORTEST)
            cut = max(range(first + _SHORTEST, last + 1), key=merit)
        yield words[first][0], words[cut - 1][1]
        first = cut
