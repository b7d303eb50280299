"""Raised and lowered text, which must never run into the figure beside it."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from itertools import groupby


class Level(Enum):
    LINE = auto()
    RAISED = auto()
    LOWERED = auto()


Span = tuple[str, Level]

REACH = 24
"""How many characters on either side decide what raised text is."""

RAISED = str.maketrans("0123456789+-−–()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁽⁾ⁿ")
LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_ONE_MARK = r"(?:\d{1,4}[a-z]?|[a-z]|[ivx]{2,6}|[*†‡§¶]{1,3})"
_MARK = re.compile(
    rf"\[[^\]]{{1,20}}\](?:\s?\[[^\]]{{1,20}}\])*|\(?{_ONE_MARK}(?:[,–\-\s)(]+{_ONE_MARK})*[,)/]?"
)
_EXPONENT = re.compile(r"[-−–+]?[0-9]{1,3}|n")
_BASE = re.compile(r"(?<![\w.,$€£])(?:10|2)$")
_FACTOR = re.compile(r"[^\W\d] \d(?:\.\d+)?$|\([^()]*[+×*/−][^()]*\)$")
"""A growth factor in running text, or a sum in brackets."""
_UNIT = re.compile(r"(?<![^\W\d])(?<![$€£])(?:[kcdm]?m|ft|yd|mi|[Rrxχ]|ك?م|سم)$")
_MILLIONS = re.compile(r"[$€£][\d.,]+ ?m$")
_SLASHES = ("/", "⁄")


def joined(spans: Iterable[Span]) -> str:
    merged = [
        ("".join(text for text, _ in group), level)
        for level, group in groupby((span for span in spans if span[0]), lambda span: span[1])
    ]
    parts, before = [], ""
    for at, (text, level) in enumerate(merged):
        after = merged[at + 1][0][:REACH] if at + 1 < len(merged) else ""
        parts.append(written(before, text, after, level))
        before = (before + parts[-1])[-REACH:]
    return "".join(parts)


def written(before: str, text: str, after: str, level: Level) -> str:
    """How `text` reads on the line: a power keeps its height, and a footnote's mark goes."""
    core = text.strip()
    if level is Level.LINE or not core:
        return text
    if level is Level.LOWERED:
        return text.translate(LOWERED) if before[-1:].isdigit() else text
    if core.isdigit() and after.startswith(_SLASHES):
        # Two and a third is not 21/3.
        return " " * before[-1:].isdigit() + text
    if _is_power(before, text.rstrip()):
        return text.translate(RAISED)
    if len(core) < 200 and _MARK.fullmatch(core):
        return without_mark(before, text, after)
    # What is left is mostly the ending of an ordinal.
    apart = before[-1:].isdigit() and not core[0].isalpha() and core[0] not in "%°"
    return " " * apart + text + " " * (core[-1].isdigit() and after[:1].isdigit())


def without_mark(before: str, mark: str, after: str) -> str:
    """A mark may be all that parts two figures or two sentences."""
    parts_words = before[-1:].strip() and after[:1].isalnum()
    return " " if parts_words or mark[-1:].isspace() else ""


def _is_power(before: str, text: str) -> bool:
    if not _EXPONENT.fullmatch(text):
        return False
    if text[0] in "-−–+" or _BASE.search(before) or (text != "1" and _FACTOR.search(before)):
        return True
    return text in ("2", "3") and bool(_UNIT.search(before)) and not _MILLIONS.search(before)
