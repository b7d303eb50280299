"""What a search of the library gives."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Passage:
    """A few consecutive sentences of a source."""

    text: str
    source: str
    title: str | None = None
    page: int | None = None
    start: float | None = None
    speaker: str | None = None
    language: str = "en"
    relevance: float = 0.0
    """How closely it matches the query, from 0 to 1."""
