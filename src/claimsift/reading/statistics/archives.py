"""The tables in a publisher's ZIP archive or compressed file."""

import gzip
import io
import lzma
import zipfile
from contextlib import suppress
from pathlib import PurePath

from claimsift.reading import kinds, limits

SUFFIXES = (".csv", ".tsv", ".tab", ".px")


def is_archive(content: bytes, name: str) -> bool:
    return _is_compressed(content, name) or bool(_members(content))


def unpacked(content: bytes, name: str) -> dict[str, bytes]:
    """Return each table by its name."""
    try:
        if _is_compressed(content, name):
            packed = io.BytesIO(content)
            with gzip.open(packed) if content[0] == 0x1F else lzma.open(packed) as file:
                table = file.read(limits.UNPACKED_BYTES + 1)
            limits.check_size(name, len(table), limits.UNPACKED_BYTES, "its unpacked content")
            return {PurePath(name).stem: table}
        members = _members(content)
        size = sum(each.file_size for each in members)
        limits.check_size(name, size, limits.UNPACKED_BYTES, "its unpacked content")
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return {each.filename: archive.read(each) for each in members}
    except (*kinds.ZIP_ERRORS, lzma.LZMAError, gzip.BadGzipFile) as error:
        raise kinds.damaged(name, kinds.Kind.SPREADSHEET, error) from error


def _is_compressed(content: bytes, name: str) -> bool:
    inner = kinds.suffix_of(PurePath(name).stem)
    return inner in SUFFIXES and content.startswith((b"\x1f\x8b", b"\xfd7zXZ"))


def _members(content: bytes) -> list[zipfile.ZipInfo]:
    """The World Bank and Statistics Canada pack a table with others that describe it."""
    with suppress(*kinds.ZIP_ERRORS), zipfile.ZipFile(io.BytesIO(content)) as archive:
        return [
            each
            for each in archive.infolist()
            for name in [PurePath(each.filename).name.lower()]
            if name.endswith(SUFFIXES) and not name.startswith(".") and "metadata" not in name
        ]
    return []
