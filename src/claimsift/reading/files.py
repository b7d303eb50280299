"""From paths to bytes, and from bytes to text."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import chardet

from claimsift.errors import InputError
from claimsift.fetching import fetched, is_address
from claimsift.messages import Message
from claimsift.reading import limits
from claimsift.reserved import is_reserved, refuse_if_reserved

Source = str | os.PathLike[str]

_CODE_PAGES = ("cp1252", "cp1256")
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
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
            raise InputError(Message("is_a_folder", name=name))
        else:
            refuse_if_reserved(source)
            with Path(source).open("rb") as file:
                yield file
    except FileNotFoundError as error:
        raise InputError(
            Message("no_such_file", name=name, remedy=_remedy_for_missing(name))
        ) from error
    except OSError as error:
        raise InputError(Message("file_unreadable", name=name, cause=error.strerror)) from error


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
    found = (
        encoding
        or chardet.detect(
            content,
            max_bytes=len(content) + 1,
            compat_names=False,
            include_encodings=(*_UNICODE, *_CODE_PAGES),
            no_match_encoding=None,
        )["encoding"]
    )
    text = content.decode(found, "replace") if found else None
    if encoding and text and 20 * text.count("\ufffd") > len(text):
        raise InputError(Message("wrong_encoding", name=name, encoding=encoding))
    if text is None or _CONTROL.search(text, 0, 100_000):
        raise InputError(Message("not_text", name=name))
    if not encoding and found in _CODE_PAGES:
        _refuse_if_damaged(content, name)
    return with_plain_line_ends(text)


def _refuse_if_damaged(content: bytes, name: str) -> None:
    """Detectors rule UTF-8 out at its first bad byte, and a code page garbles all the rest."""
    text = content.decode(errors="replace")
    if 0 < 2 * text.count("\ufffd") <= len(text) - len(text.encode("ascii", "ignore")):
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        raise InputError(Message("damaged_utf8", name=name, line=line))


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
