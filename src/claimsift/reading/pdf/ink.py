"""Letters that a page holds but does not show, or shows struck out."""

import ctypes
from collections import defaultdict
from typing import Any

from pypdfium2 import raw

_MOST_SHAPES = 200
"""Among more shapes than this, on a page or at one height, text is taken as it comes."""


class Ink:
    def __init__(self, page: Any, letters: Any) -> None:
        self._letters = letters
        self._frame = page.get_bbox()
        self._backdrops: list[tuple[float, ...]] = []
        self._strokes: dict[int, list[tuple[float, float]]] = defaultdict(list)
        edges = [ctypes.c_float() for _ in range(4)]
        for at in range(raw.FPDFPage_CountObjects(page)):
            shape = raw.FPDFPage_GetObject(page, at)
            kind = raw.FPDFPageObj_GetType(shape)
            if kind == raw.FPDF_PAGEOBJ_TEXT or not raw.FPDFPageObj_GetBounds(shape, *edges):
                continue
            left, bottom, right, top = (edge.value for edge in edges)
            if kind != raw.FPDF_PAGEOBJ_PATH or top - bottom > 2.5:
                self._backdrops.append((left, bottom, right, top))
            elif right - left > 2.5 and abs(top) < 1e6:
                self._strokes[round((top + bottom) / 2)].append((left, right))
        self._on_text: dict[tuple[float, float, float], bool] = {}

    def is_hidden(self, at: int, x: float, y: float) -> bool:
        """Off the page, or unseen with nothing behind it. A scan's unseen text is its OCR."""
        if not _holds(self._frame, x, y):
            return True
        text = raw.FPDFText_GetTextObject(self._letters, at)
        red, green, blue, alpha = colour = [ctypes.c_uint(255) for _ in range(4)]
        mode = raw.FPDFTextObj_GetTextRenderMode(text)
        filled = mode == raw.FPDF_TEXTRENDERMODE_FILL
        blank = (
            filled
            and raw.FPDFText_GetFillColor(self._letters, at, *colour)
            and (min(red.value, green.value, blue.value) > 250 or not alpha.value)
        )
        if not blank and mode != raw.FPDF_TEXTRENDERMODE_INVISIBLE:
            return False
        crowded = len(self._backdrops) > _MOST_SHAPES
        return not crowded and not any(_holds(box, x + 1, y + 1) for box in self._backdrops)

    def is_struck(self, left: float, right: float, base: float, size: float) -> bool:
        if not self._strokes or size > 100:
            return False
        for height in range(round(base + 0.2 * size), round(base + 0.42 * size) + 1):
            for start, end in self._strokes.get(height, [])[:_MOST_SHAPES]:
                if start < (left + right) / 2 < end and self._fits_text(start, end, height, size):
                    return True
        return False

    def _fits_text(self, start: float, end: float, height: float, size: float) -> bool:
        """A chart's grid line crosses text too, but does not begin and end with it."""
        if (key := (start, end, height)) not in self._on_text:
            self._on_text[key] = all(
                raw.FPDFText_GetCharIndexAtPos(self._letters, x, height, size, size / 2) >= 0
                for x in (start, (start + end) / 2, end)
            )
        return self._on_text[key]


def _holds(box: tuple[float, ...], x: float, y: float) -> bool:
    return box[0] - 1 <= x <= box[2] + 1 and box[1] - 1 <= y <= box[3] + 1
