"""XML, handed to the reader of its vocabulary."""

from claimsift.errors import InputError
from claimsift.messages import Message
from claimsift.reading.drafts import Draft
from claimsift.reading.xml import feeds, parliaments, timed_text, trees

_READERS = (timed_text.ttml, timed_text.youtube, feeds.read, parliaments.read)


def read(text: str, name: str) -> Draft:
    root, warnings = trees.parse(text, name)
    for reader in _READERS:
        try:
            draft = reader(root)
        except (RecursionError, ValueError, ZeroDivisionError) as error:
            raise trees.damaged(name, error) from error
        if draft:
            draft.warnings += warnings
            return draft
    raise InputError(Message("unsupported_xml", name=name, tag=root.tag[:40]))
