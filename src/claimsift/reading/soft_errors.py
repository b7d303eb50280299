"""What a server may send with status 200 in the place of a document."""

import re
from collections.abc import Sequence

from claimsift.errors import InputError
from claimsift.languages import DOCUMENTS
from claimsift.languages.rules import either
from claimsift.messages import Message
from claimsift.records.documents import Sentence

NOTICE_WORDS = 40
FEW_LOST = 2
_OUTAGE = re.compile(either(DOCUMENTS.outages), re.IGNORECASE)


def words_in(sentences: Sequence[Sentence]) -> int:
    return sum(sentence.text.count(" ") + 1 for sentence in sentences)


def refuse_if_notice(sentences: Sequence[Sentence], name: str) -> None:
    """Refuse a few words that say that the site is down."""
    if words_in(sentences) <= NOTICE_WORDS and any(_OUTAGE.search(s.text) for s in sentences):
        raise InputError(Message("outage_notice", name=name))


def least_after(size: int) -> int:
    """Return how many of so many records or words a publisher's own changes would leave."""
    return min(-(-size // 2), size - FEW_LOST)


def refuse_if_under(size: int, least: int, name: str) -> None:
    if size < least:
        raise InputError(Message("much_less_than_before", name=name))
