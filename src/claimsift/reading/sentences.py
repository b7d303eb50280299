"""Where the sentences of a paragraph begin and end."""

import re
from collections.abc import Iterator, Mapping

import sentencex

from claimsift.languages import WRITING
from claimsift.languages.rules import either
from claimsift.reading import unpunctuated

Span = tuple[int, int]

_WINDOW = 10_000
_LONG_QUOTATION = 200
_BLANKED_QUOTES = str.maketrans(dict.fromkeys("\"'“”‘’«»()[]", " "))
_WORD = re.compile(r"[^\W_]")
_ENDED = re.compile(rf"[{WRITING.stops}۔…。！？][\"'”’»)\]\s\u200e\u200f]*$")
_ABBREVIATED = re.compile(rf"{either(WRITING.abbreviations)}\.$")
# sentencex takes "me." for Maine and "con." for a title, so such words are hidden from it.
_LAST_WORD = re.compile(
    r"(?<= )(?!(?:vs|etc|al|cf|viz|mr|mrs|ms|dr|st|sen|gov|rep|prof|gen|pp|vol)\.)"
    r"[a-z]{2,5}(?=\. +[\"“]?[A-Z])"
)
_CASELESS = f"[{WRITING.caseless_letters}{WRITING.vowel_marks}]"
_RUN_TOGETHER = re.compile(f"{_CASELESS}{{3}}[{WRITING.stops}]+{_CASELESS}{{2}}")


def ends_sentence(text: str) -> bool:
    return _ENDED.search(text[-12:]) is not None


def may_end_turn(text: str) -> bool:
    """A speaker may also be cut off, or be followed by a stage direction."""
    return ends_sentence(text) or text.rstrip().endswith(("-", "–", "—", ")", "]"))


def spans(
    text: str, language: str, pauses: Mapping[int, float] | None = None, bare: bool = False
) -> list[Span]:
    """The offsets of each sentence. Together they cover everything but white space.

    Stretches too long to be sentences are cut at `pauses` (seconds of silence before an offset),
    and sooner if the document is `bare` of punctuation.
    """
    found: list[Span] = []
    for start, end in _between(text, _boundaries(text, language), 0):
        parts = [(start, end)]
        if end - start > _LONG_QUOTATION:
            parts = list(_inside_quotation(text[start:end], language, start))
        for part in parts:
            found += unpunctuated.units(text, *part, pauses or {}, bare)
    return found


def _boundaries(text: str, language: str) -> Iterator[int]:
    """A window at a time, so that a stray quotation mark or a huge line has a bounded cost."""
    rules = dict(WRITING.sentence_rules).get(language, language)
    position = 0
    while position < len(text):
        window = text[position : position + _WINDOW].replace("\n", " ")
        window = _LAST_WORD.sub(lambda word: "z" * len(word[0]), window)
        ends = [found["end_index"] for found in sentencex.get_sentence_boundaries(rules, window)]
        final = position + _WINDOW >= len(text)
        yield from (position + end for end in ends[:-1] if _is_boundary(text, position + end))
        if final:
            return
        position += (ends[-2] if len(ends) > 1 else 0) or _WINDOW


def _is_boundary(text: str, at: int) -> bool:
    before = text[max(0, at - 16) : at]
    if _ABBREVIATED.search(before.rstrip()):
        return False
    if before[-1:].isspace() or text[at : at + 1].isspace() or before[-1:] in "。！？":
        return True
    # A script without capitals is often typed with no space after a full stop.
    return _RUN_TOGETHER.search(text, max(0, at - 5), at + 2) is not None


def _inside_quotation(sentence: str, language: str, offset: int) -> Iterator[Span]:
    """sentencex keeps a quotation whole, but a long one holds several claims."""
    ends = []
    for end in _boundaries(sentence.translate(_BLANKED_QUOTES), language):
        # Blanked marks count as space, so give an opening mark back to the sentence it opens.
        while (
            end > 0 and not sentence[end - 1].isspace() and sentence[end - 1] not in WRITING.stops
        ):
            end -= 1
        ends.append(end)
    return _between(sentence, iter(ends), offset)


def _between(text: str, ends: Iterator[int], offset: int) -> Iterator[Span]:
    """Trimmed spans. One with no word in it joins its neighbour."""
    held: Span | None = None
    start = 0
    for end in (*ends, len(text)):
        part = text[start:end]
        if part.strip():
            first, last = end - len(part.lstrip()), start + len(part.rstrip())
            if held is None:
                held = first, last
            elif _WORD.search(part) and _WORD.search(text, *held):
                yield offset + held[0], offset + held[1]
                held = first, last
            else:
                held = held[0], last
        start = max(start, end)
    if held:
        yield offset + held[0], offset + held[1]
