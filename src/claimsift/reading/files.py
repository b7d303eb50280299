"""From paths to bytes, and from bytes to text."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import charset_normalizer

from claimsift.errors import InputError
from claimsift.fetching import fetched, is_address
from claimsift.reading import limits
from claimsift.reserved import is_reserved, refuse_if_reserved

Source = str | os.PathLike[str]

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp1256"]
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_SITE = re.compile(r"www\.|[\w.-]+\.(?:com|org|net|gov|int)\b", re.IGNORECASE)
_SYSTEM_FILES = {"thumbs.db", "desktop.ini", "__macosx"}


def name_of(source: Source) -> str:
    return "standard input" if source == "-" else os.fspath(source)


@contextmanager
def opened(source: Source) -> Iterator[BinaryIO]:
    name = name_of(source)
    try:
        if source == "-":
            yield sys.stdin.buffer
        elif Path(source).is_dir():
            raise InputError(f"{name}: this is a folder. Name a file inside it.")
        else:
            refuse_if_reserved(source)
            with Path(source).open("rb") as file:
                yield file
    except FileNotFoundError as error:
        raise InputError(f"{name}: no such file. {_remedy_for_missing(name)}") from error
    except OSError as error:
        raise InputError(
            f"{name}: cannot be read ({error.strerror}). Check the path and its permissions."
        ) from error


def _remedy_for_missing(name: str) -> str:
    if name.startswith(("http:", "https:")):
        return "Here it was taken as a path. Save the page or file and give that."
    return "An address starts with https://." if _SITE.match(name) else "Check the path."


def load(source: Source) -> bytes:
    """The content of a file or an address, or of standard input for "-"."""
    if is_address(source):
        with fetched(str(source)) as copy:
            limits.check_size(copy.name, copy.path.stat().st_size, limits.FILE_BYTES)
            return copy.path.read_bytes()
    with opened(source) as file:
        return rest(file, b"", name_of(source), limits.FILE_BYTES)


def rest(file: BinaryIO, head: bytes, name: str, limit: int) -> bytes:
    """The whole content of a file of which `head` has been read."""
    if file.seekable():
        position = file.tell()
        limits.check_size(name, file.seek(0, os.SEEK_END), limit)
        file.seek(position)
    # A pipe has no size to ask for.
    blocks, size = [head], len(head)
    while block := file.read(limits.MB):
        blocks.append(block)
        size += len(block)
        limits.check_size(name, size, limit, "the input")
    return b"".join(blocks)


def decode(content: bytes, name: str, encoding: str | None = None) -> str:
    """The text of a file, with its line ends as "\\n"."""
    text = content.decode(encoding, "replace") if encoding else _as_detected(content)
    if encoding and text and 20 * text.count("\ufffd") > len(text):
        raise InputError(
            f"{name}: this is not text in {encoding}. Give another --encoding, or none."
        )
    if text is None or _CONTROL.search(text, 0, 100_000):
        raise InputError(
            f"{name}: this is binary data, or text in an unknown encoding. "
            "If it is text, save it as UTF-8 or give its --encoding."
        )
    return with_plain_line_ends(text)


def _as_detected(content: bytes) -> str | None:
    matches = charset_normalizer.from_bytes(
        content, cp_isolation=_ENCODINGS, threshold=10, preemptive_behaviour=False
    )
    # The library scores a mix of scripts badly, but text is not valid UTF-8 by chance.
    match = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    return None if match is None else str(match)


def with_plain_line_ends(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def files_in(paths: Iterable[Source]) -> list[Path]:
    """Replace each folder by the files under it. Other paths are kept, even if they are missing."""
    files = [file for path in map(Path, paths) for file in _under(path)]
    return list(dict.fromkeys(files))


def sources_in(given: Iterable[Source]) -> list[Path | str]:
    """As `files_in`, with each address kept as a string."""
    groups = ([str(each)] if is_address(each) else _under(Path(each)) for each in given)
    return list(dict.fromkeys(source for group in groups for source in group))


def _under(path: Path) -> list[Path]:
    if str(path) == "-" or not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir can raise)
        return [path]
    found: list[Path] = []
    # A folder that cannot be listed is returned too, so that reading it reports it.
    walk = os.walk(path, onerror=lambda error: found.append(Path(error.filename)))
    for folder, folders, names in walk:
        folders[:] = [name for name in folders if _is_wanted(Path(folder, name))]
        files = filter(_is_wanted, (Path(folder, name) for name in names))
        found += (file for file in files if not (file.is_fifo() or file.is_socket()))
    return sorted(found)


def _is_wanted(path: Path) -> bool:
    return not (_is_hidden(path.name) or is_reserved(path))


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name.endswith("~") or name.lower() in _SYSTEM_FILES
