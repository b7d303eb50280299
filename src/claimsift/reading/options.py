"""What a user can tell the reader about a file."""

import re
from dataclasses import dataclass

from claimsift.errors import InputError
from claimsift.messages import Message


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    text_column: str | None = None
    """The column of a table that holds the text. Usual names are found without it."""
    speaker_column: str | None = None
    language: str | None = None
    """An ISO 639 code that replaces detection, for text and for recordings."""
    speech_model: str | None = None
    """tiny, base, small (the default), or a folder with a Whisper model."""
    encoding: str | None = None
    """The name of a text encoding, such as cp1251, that replaces detection."""
    claim_column: str | None = None
    """The column of a table of fact-checks that holds the claim."""
    rating_column: str | None = None

    def __post_init__(self) -> None:
        if self.language is not None and not re.fullmatch("[a-z]{2,3}", self.language):
            raise InputError(Message("not_a_language_code", language=self.language))
        if self.encoding is not None:
            try:
                b"\xff".decode(self.encoding, "replace")
            except (LookupError, ValueError) as error:
                raise InputError(Message("not_an_encoding", encoding=self.encoding)) from error


DEFAULTS = ReadOptions()
