"""A large DataFeed, item by item. Parsed whole, it takes ten times its size in memory."""

import codecs
from pathlib import Path

from claimsift.errors import InputError
from claimsift.library.fact_checks.markup import records_under
from claimsift.library.fact_checks.records import Record, cleaned
from claimsift.messages import Message
from claimsift.reading import files, limits

LARGE = 10 * limits.MB
_HEAD = 4096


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
        items = ijson.items(file, "dataFeedElement.item", use_float=True, multiple_values=True)
        found = (record for item in items for record in records_under(item, ""))
        try:
            return [cleaned(r._replace(place=f"record {n}")) for n, r in enumerate(found, 1)]
        except (ijson.JSONError, UnicodeError) as error:
            raise InputError(Message("feed_damaged", name=path)) from error
