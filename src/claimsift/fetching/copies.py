"""A fetched file, with the name and encoding that let the readers treat it as a saved one."""

import codecs
import mimetypes
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from claimsift.fetching.addresses import without_secrets

_SUFFIXES = {
    "csv": ".csv",
    "comma-separated-values": ".csv",
    "tab-separated-values": ".tsv",
    "json": ".json",
    "jsonl": ".jsonl",
    "ndjson": ".ndjson",
    "markdown": ".md",
    "vtt": ".vtt",
    "subrip": ".srt",
    "xml": ".xml",
    "pdf": ".pdf",
    "zip": ".zip",
    "vnd.openxmlformats-officedocument.wordprocessingml.document": ".docx",
    "vnd.openxmlformats-officedocument.spreadsheetml.sheet": ".xlsx",
}
"""By the end of a media type. Not HTML's, which servers give to anything that a script writes."""
_TELLING = {*_SUFFIXES.values(), ".txt", ".tab", ".markdown", ".xls", ".ods"}
_UNSAFE = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*]')
_DECLARED = re.compile(rb"""<(?:\?xml[^>]+encoding|meta[^>]+charset)=["']?([\w-]+)""", re.I)
_PAGE = re.compile(rb"(?:\xef\xbb\xbf)?\s*<")
_SAMPLE_BYTES = 5_000_000


class Validators(NamedTuple):
    """What makes the next request for the same address conditional."""

    etag: str | None = None
    modified: str | None = None


@dataclass(frozen=True, kw_only=True)
class Copy:
    path: Path
    name: str
    """The address that was asked for."""
    url: str
    """Where the redirects led."""
    fetched: str
    encoding: str | None = None
    validators: Validators = Validators()  # noqa: RUF009 (a tuple)

    def by_its_address(self, message: str) -> str:
        """A message about the temporary file, as one about the address."""
        return message.replace(str(self.path), without_secrets(self.name))


def is_recording(media_type: str, name: str) -> bool:
    kinds = (media_type, mimetypes.guess_type(f"file{PurePosixPath(name).suffix}")[0] or "")
    return any(kind.startswith(("audio/", "video/")) for kind in kinds)


def file_name(offered: str, media_type: str, head: bytes) -> str:
    """The server's name for it, made safe, with an extension if it has none that tells its kind."""
    name = _UNSAFE.sub("_", offered).strip(". ").removesuffix(".gz")
    name = name.encode(errors="replace")[-150:].decode(errors="ignore") or "page"
    if PurePosixPath(name).suffix.lower() in _TELLING or is_recording("", name):
        return name
    if is_recording(media_type, ""):
        return name + (mimetypes.guess_extension(media_type) or ".mp4")
    if "html" in media_type and _PAGE.match(head):
        return name if name.endswith(".html") else f"{name}.html"
    ending = re.split("[/+]", media_type)[-1].removeprefix("x-")
    is_text = head and b"\0" not in head
    return name + _SUFFIXES.get(ending, ".txt" if is_text else "")


def encoding_of(path: Path, charset: str | None) -> str | None:
    """The declared one, unless the text is UTF-8, which servers often declare as another."""
    with path.open("rb") as file:
        sample = file.read(_SAMPLE_BYTES)
    if b"\0" in sample:  # UTF-16 is detected, and a ZIP archive's members have their own.
        return None
    with suppress(UnicodeDecodeError):
        codecs.getincrementaldecoder("utf-8")().decode(sample)
        return None
    own = _DECLARED.search(sample, 0, 4096)
    # Latin-1 and UTF-8 are what servers say by default, so detection knows better.
    for declared in filter(None, (charset, own and own[1].decode())):
        with suppress(LookupError, ValueError):
            b"\xff".decode(declared, "replace")
            if (name := codecs.lookup(declared).name) not in ("utf-8", "ascii", "iso8859-1"):
                return name
    return None
