"""Words, and the entries of a lexicon among them."""

import re
from collections.abc import Iterable, Iterator, Sequence

# Arabic vowel marks are not letters to `\w`, but they belong to their word.
TOKEN = re.compile(r"[\w\u064b-\u065f\u0670]+|\S")


def lower_tokens(text: str) -> list[str]:
    return TOKEN.findall(text.lower())


class Lexicon:
    def __init__(self, entries: Iterable[str]) -> None:
        self._entries = {tuple(lower_tokens(entry)) for entry in entries} - {()}
        self._sizes = sorted({len(entry) for entry in self._entries})

    def matches(self, tokens: Sequence[str]) -> Iterator[range]:
        """The places of each entry that occurs in these lower-case tokens."""
        for size in self._sizes:
            for start in range(len(tokens) - size + 1):
                if tuple(tokens[start : start + size]) in self._entries:
                    yield range(start, start + size)
