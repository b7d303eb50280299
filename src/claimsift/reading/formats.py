"""Hand content to the reader of its format. Readers with libraries behind them load on demand."""

import re

from claimsift.reading import clef, files, kinds, limits, rows, transcripts
from claimsift.reading.drafts import Draft
from claimsift.reading.kinds import Kind
from claimsift.reading.options import ReadOptions

_MARKDOWN = re.compile(r"\A\s*---[ \t]*\n\w[\w -]*:|^#{1,3} \w|^\*\*[^*\n]{1,80}\*\*", re.MULTILINE)


def from_bytes(content: bytes, name: str, options: ReadOptions) -> Draft:
    limits.check_size(name, len(content), kinds.size_limit(content[: kinds.HEAD_BYTES], name))
    kind = kinds.of_content(content, name)
    if kind is Kind.SPREADSHEET:
        return rows.read(content, name, options)
    return from_text(files.decode(content, name), name, options)


def from_text(text: str, name: str, options: ReadOptions) -> Draft:
    suffix = kinds.suffix_of(name)
    if clef.recognises(text):
        return clef.read(text, name)
    if suffix in kinds.TABLE_SUFFIXES or kinds.is_json(text) or rows.has_header(text):
        return rows.read(text.encode(errors="replace"), name, options)
    if suffix in (".md", ".markdown") or _MARKDOWN.search(text, 0, 5000):
        from claimsift.reading import markdown

        return markdown.read(text)
    return transcripts.read(transcripts.lines_of(text))
