"""Markdown, with or without YAML front matter."""

import re
from collections.abc import Iterator

import yaml
from markdown_it import MarkdownIt

from claimsift.languages import WRITING
from claimsift.reading import cells, transcripts, webpages
from claimsift.reading.drafts import BLANK, Draft, Line

FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(\w[\w -]*:.{0,10000}?)\n(?:---|\.\.\.)[ \t]*\n", re.S)
_MARKUP = re.compile(r"[*_`\[<&\\~]")
_FOOTNOTE = re.compile(r"\[\^[\w-]{1,40}\]:?")
# Between digits a star multiplies, and as emphasis it would make 2*3*4 into 234.
_TIMES = re.compile(r"(?<=\d)\*(?=\d)")
# The inline parser slows down on huge paragraphs, so it is given a few sentences at a time.
_PORTION = re.compile(rf".{{1,4000}}(?:\Z|[{WRITING.stops}]\s)|.{{1,4000}}\s|.{{1,4000}}", re.S)

# Indented text is far more often a quotation or a wrapped turn than it is code.
_BLOCKS = MarkdownIt().enable("table").disable(["code", "inline"])
_INLINE = MarkdownIt().enable("strikethrough")


def read(text: str) -> Draft:
    front = FRONT_MATTER.match(text)
    fields = _fields(front[1]) if front else {}
    draft = transcripts.read(
        list(_lines(text[front.end() :] if front else text)), fields.get("title")
    )
    draft.published = fields.get("date") or fields.get("published")
    return draft


def _fields(front_matter: str) -> dict[str, str]:
    try:
        fields = yaml.load(front_matter, yaml.BaseLoader)
    except yaml.YAMLError, RecursionError:
        # People write "title: Budget: who pays" without the quotes that YAML wants.
        fields = dict(re.findall(r"(?m)^(\w+): *(.+)", front_matter))
    given = fields.items() if isinstance(fields, dict) else ()
    return {name: value for name, value in given if isinstance(value, str)}


def _lines(text: str) -> Iterator[Line]:
    references: dict[str, object] = {}
    heading = False
    rows: list[list[cells.Cell]] | None = None
    number = ""
    for token in _BLOCKS.parse(text, references):
        if token.type in ("heading_open", "heading_close"):
            heading = token.type == "heading_open"
        elif token.type == "list_item_open" and len(token.info) > 2:
            # "2019. That was the year" is a sentence, not the 2019th item.
            number = f"{token.info}{token.markup} "
        elif token.type == "tr_open":
            rows = rows or []
            rows.append([])
        elif token.type == "table_close":
            yield from _table(rows or [])
            rows = None
        elif token.type == "inline" and rows:
            rows[-1].append(cells.Cell(_plain(token.content, references)))
        elif token.type == "inline":
            lines = (number + _plain(token.content, references)).split("\n")
            # Text above a rule of dashes is parsed as one heading, however long it is.
            short = len(lines) == 1 and len(lines[0]) < 200 and not lines[0].endswith(".")
            # Without their links' addresses, wrapped lines are of any length.
            wrapped = "](" in token.content and any(line[:1].islower() for line in lines[1:])
            yield from (Line(line, heading=heading and short, wrapped=wrapped) for line in lines)
            yield BLANK
            number = ""
        elif token.type == "html_block":
            # People wrap whole transcripts in a <div>, and mean the line breaks.
            whole = "<table" in token.content or "<p" in token.content
            yield from webpages.lines_of(token.content if whole else f"<pre>{token.content}</pre>")


def _table(rows: list[list[cells.Cell]]) -> list[Line]:
    plain = (Line("\t".join(cell.text for cell in row)) for row in rows)
    return cells.lines(rows) or [line for row in plain for line in (row, BLANK)]


def _plain(source: str, references: dict[str, object]) -> str:
    if not _MARKUP.search(source):
        return source
    source = _TIMES.sub(r"\\*", _FOOTNOTE.sub("<sup>†</sup>", source))
    html = "".join(_INLINE.renderInline(part, references) for part in _PORTION.findall(source))
    lines = webpages.lines_of(f"<pre>{html}</pre>")
    return "\n".join(line.text for line in lines if line.text)
