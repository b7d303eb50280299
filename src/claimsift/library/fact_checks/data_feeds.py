"""A large DataFeed, item by item. Parsed whole, it takes ten times its size in memory."""

import codecs
import re
from pathlib import Path
from typing import BinaryIO

from claimsift.errors import InputError
from claimsift.library.fact_checks.markup import records_under
from claimsift.library.fact_checks.records import Record, cleaned
from claimsift.messages import Message
from claimsift.reading import files, limits

LARGE = 10 * limits.MB
_HEAD = 4096
_ESCAPE = re.compile(rb"\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)|\\\\", re.IGNORECASE)
_MAY_GO_ON = re.compile(rb"\\.{0,10}\Z", re.DOTALL)


class _Mended:
    """A file of JSON without the lone halves of surrogate pairs, at which ijson stops."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file

    def read(self, size: int) -> bytes:
        block = bytearray(self._file.read(size))
        while _MAY_GO_ON.search(block[-11:]) and (more := self._file.read(11)):
            block += more
        if not re.search(rb"\\u[dD]", block):
            return bytes(block)
        return _ESCAPE.sub(lambda escape: b"?" if escape[1] else escape[0], bytes(block))


def records_in_large_feed(path: Path) -> list[Record]:
    """Nothing for any other file."""
    with files.opened(path) as file:
        if not path.is_file() or (size := path.stat().st_size) < LARGE:
            return []
        head = file.read(_HEAD)
        start = len(codecs.BOM_UTF8) * head.startswith(codecs.BOM_UTF8)
        if not (head[start:].lstrip().startswith(b"{") and b'"dataFeedElement"' in head):
            return []
        import ijson

        limits.check_size(str(path), size, limits.FILE_BYTES)
        file.seek(start)
        items = ijson.items(
            _Mended(file), "dataFeedElement.item", use_float=True, multiple_values=True
        )
        found = (record for item in items for record in records_under(item, ""))
        try:
            return [cleaned(r._replace(place=f"record {n}")) for n, r in enumerate(found, 1)]
        except (ijson.JSONError, UnicodeError) as error:
            raise InputError(Message("feed_damaged", name=path)) from error
