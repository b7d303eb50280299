"""JSON, handed to the reader of whichever tool or platform wrote it."""

import json
import re

from claimsift.errors import InputError
from claimsift.messages import Message
from claimsift.reading import kinds, posts, recognisers, rows
from claimsift.reading.drafts import Draft
from claimsift.reading.options import ReadOptions

_READERS = (posts.telegram, posts.x, recognisers.read)


def read(text: str, name: str, options: ReadOptions) -> Draft:
    if options.text_column:
        return rows.read(text, name, options)
    try:
        whole = json.loads(text)
    except ValueError, RecursionError:
        # One object a line, or damage, which the reader of tables words well.
        return rows.read(text, name, options)
    for reader in _READERS:
        try:
            if draft := reader(whole, name):
                return draft
        except (LookupError, TypeError, AttributeError, ValueError, OverflowError) as error:
            # Another tool may use the same names for other things.
            raise _unknown(whole, name) from error
    nested = isinstance(whole, dict) and any(isinstance(v, dict | list) for v in whole.values())
    if nested and kinds.suffix_of(name) not in kinds.TABLE_SUFFIXES and not _is_row(whole, options):
        raise _unknown(whole, name)
    return rows.read(text, name, options)


def _is_row(whole: dict[str, object], options: ReadOptions) -> bool:
    """A text beside a list of objects is a whole transcript, whose speakers would be lost."""
    lists = (value for value in whole.values() if isinstance(value, list))
    has_parts = any(isinstance(item, dict) for value in lists for item in value[:1])
    return bool(rows.columns_among([key.lower() for key in whole], options)[0]) and not has_parts


def _unknown(whole: object, name: str) -> InputError:
    first = whole[0] if isinstance(whole, list) and whole else whole
    keys = list(first)[:12] if isinstance(first, dict) else []
    fields = ", ".join(re.sub(r"[^\w@ -]", "?", key[:30]) for key in keys) or "none"
    return InputError(Message("unsupported_json", name=name, fields=fields))
