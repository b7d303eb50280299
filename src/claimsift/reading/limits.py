"""How much is read. A day-long hearing is about 0.6 MB of text, or 400 pages."""

from claimsift.errors import InputError
from claimsift.messages import Message

MB = 1_000_000

TEXT_BYTES = 50 * MB
"""Transcripts, captions and web pages, and the text taken out of any other document."""
FILE_BYTES = 500 * MB
"""Tables, JSON, DOCX and PDF, which hold much besides their text."""
UNPACKED_BYTES = 500 * MB
WORD_XML_BYTES = 100 * MB
SHEET_CELLS = 20_000_000
PAGES = 5_000
RECORDING_HOURS = 48


def check_size(name: str, size: int, limit: int, what: str = "the file") -> None:
    if size > limit:
        raise InputError(
            Message("file_too_large", name=name, what=what, size=size / MB, limit=limit / MB)
        )
