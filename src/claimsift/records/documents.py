"""What reading a file gives."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Sentence:
    """One unit of ranking: a sentence, or a whole row of a CLEF file or a table."""

    index: int
    """Position in the document, from 0."""
    text: str
    speaker: str | None = None
    start: float | None = None
    """Seconds from the start of the recording."""
    end: float | None = None
    language: str = "en"
    paragraph: int = 0
    """Sentences of one paragraph, or of one turn where there are none, share this number."""
    page: int | None = None
    offset: int | None = None
    """Where `text` begins in `Document.text`, in characters."""
    line: str | None = None
    """The line number that a CLEF file gives this row."""
    context: str | None = None
    """The text before it, if a table gives that. In a report's claims: what it was read with."""
    date: str | None = None
    """When it was said, if a table gives that."""


@dataclass(frozen=True, kw_only=True)
class Document:
    name: str
    """The path as it was given, or a label for text that came from no file."""
    sentences: tuple[Sentence, ...]
    text: str = ""
    title: str | None = None
    language: str = "en"
    warnings: tuple[str, ...] = ()
    date: str | None = None
    """When the words were spoken, as YYYY-MM-DD."""
    continuous: bool = True
    """False for a table or list of claims, whose rows have nothing to do with their neighbours."""
    place: str | None = None
    """What "we" and "this country" mean."""
    speaker: str | None = None
    """Who says the sentences that had no label."""
    published: str | None = None
    """The day that the file gives for itself, as YYYY-MM-DD."""
