"""What the format readers hand on: text in paragraphs, not yet cut into sentences."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Line(NamedTuple):
    """A line of a document as it was laid out. An empty one separates paragraphs."""

    text: str
    page: int | None = None
    heading: bool = False
    row: bool = False
    """A row of figures with its headings, whose colons introduce no speakers."""
    wrapped: bool = False
    """In a paragraph that is known to be wrapped, however short the line is."""


BLANK = Line("")


class Piece(NamedTuple):
    """A stretch of text with one time and page: a word, a cue, or a whole paragraph."""

    text: str
    start: float | None = None
    end: float | None = None
    page: int | None = None


@dataclass(slots=True)
class Paragraph:
    pieces: list[Piece]
    speaker: str | None = None
    line: str | None = None
    context: str | None = None
    date: str | None = None

    @property
    def text(self) -> str:
        return " ".join(piece.text for piece in self.pieces)


@dataclass
class Draft:
    paragraphs: list[Paragraph]
    title: str | None = None
    warnings: list[str] = field(default_factory=list)
    published: str | None = None
    """The day that the file gives for itself, in any form."""
    rows: bool = False
    """Each paragraph is a row of a table, to be kept exactly and never split."""
    continuous: bool = True
    words: int = 0
    """How many the speakers seem to say in the file, where that is known."""
