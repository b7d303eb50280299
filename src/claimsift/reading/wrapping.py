"""Which line breaks are only the edge of the page."""

import re
from collections.abc import Sequence
from itertools import pairwise

from claimsift.languages import WRITING
from claimsift.reading.drafts import Line
from claimsift.reading.sentences import ends_sentence, may_end_turn

BULLET = re.compile(r"\s*(?:[*•▪◦‣\uf0b7]|-(?= [^\Wa-z])|\d{1,2}[.)](?= [^\W\da-z]))\s+")
_LABEL_END = re.compile(r"(?::|\d:\d\d[)\]]?)$")
_INDENTS = ("  ", "\t")
_NARROWEST, _WIDEST = 30, 160


def continuations(lines: Sequence[Line]) -> list[bool]:
    """For each line, whether it carries on the paragraph of the line before."""
    width = _wrap_width(lines)
    return [False, *(_continues(before, line, width) for before, line in pairwise(lines))]


def _continues(before: Line, line: Line, width: int | None) -> bool:
    above, text = before.text.strip(), line.text.strip()
    if not above or not text or before.heading or line.heading or before.row or line.row:
        return False
    # Where there are pages there is a layout, from which the paragraphs were already parted.
    if line.page:
        return True
    if BULLET.match(line.text):
        return False
    if before.wrapped and not may_end_turn(above):
        return True
    if width and _is_full(above, text, width):
        newly_indented = line.text.startswith(_INDENTS) and not before.text.startswith(_INDENTS)
        return not (newly_indented and ends_sentence(above))
    return not ends_sentence(above) and (text[0].islower() or above[-1] in WRITING.commas)


def _is_full(above: str, text: str, width: int) -> bool:
    # The margin allows for proportional type, where a full line has no fixed number of letters.
    return len(above) + 1 + len(text[:40].split()[0]) >= 0.8 * width


def _wrap_width(lines: Sequence[Line]) -> int | None:
    texts = ["" if line.row else line.text.strip() for line in lines]
    broken = [(a, b) for a, b in pairwise(texts) if a and b and len(a) >= _NARROWEST]
    # Long labels with their times are unfinished lines too.
    broken = [(a, b) for a, b in broken if not _LABEL_END.search(a[-12:])]
    unfinished = sorted(len(a) for a, _ in broken if not ends_sentence(a))
    # Lines that never end in a full stop are a list, not wrapped prose.
    if not unfinished or not any(map(ends_sentence, texts)):
        return None
    width = unfinished[len(unfinished) * 3 // 4]
    too_long = sum(len(text) > 1.3 * width for text in texts)
    full = sum(_is_full(a, b, width) for a, b in broken if not ends_sentence(a))
    if (
        width > _WIDEST
        or full < max(0.5 * len(unfinished), 0.15 * len(broken))
        or too_long > 0.25 * full
    ):
        return None
    # One heading above a line of text looks wrapped too, unless the sentence visibly runs on.
    if full < 3 and not any(not b[0].isupper() for a, b in broken if not ends_sentence(a)):
        return width if width >= 55 else None
    return width
