"""Markdown, with or without YAML front matter."""

import html
import re
from collections.abc import Iterator

import yaml
from markdown_it import MarkdownIt

from claimsift.languages import WRITING
from claimsift.reading import transcripts
from claimsift.reading.drafts import BLANK, Draft, Line

FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(\w[\w -]*:.{0,10000}?)\n(?:---|\.\.\.)[ \t]*\n", re.S)
_MARKUP = re.compile(r"[*_`\[<&\\~]")
_TAG = re.compile(r"<!--.{0,5000}?-->|</?[a-zA-Z][^<>]{0,1000}>|\[\^\w{1,20}\]:?", re.S)
# The inline parser slows down on huge paragraphs, so it is given a few sentences at a time.
_PORTION = re.compile(rf".{{1,4000}}(?:\Z|[{WRITING.stops}]\s)|.{{1,4000}}\s|.{{1,4000}}", re.S)

# Indented text is far more often a quotation or a wrapped turn than it is code.
_BLOCKS = MarkdownIt().enable("table").disable(["code", "inline"])
_INLINE = MarkdownIt().enable("strikethrough")


def read(text: str) -> Draft:
    title = None
    if front := FRONT_MATTER.match(text):
        text, title = text[front.end() :], _title(front[1])
    return transcripts.read(list(_lines(text)), title)


def _title(front_matter: str) -> str | None:
    try:
        fields = yaml.load(front_matter, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        # People write "title: Budget: who pays" without the quotes that YAML wants.
        fields = dict(re.findall(r"(?m)^(title): *(.+)", front_matter))
    title = fields.get("title") if isinstance(fields, dict) else None
    return title if isinstance(title, str) else None


def _lines(text: str) -> Iterator[Line]:
    references: dict[str, object] = {}
    heading = False
    cells: list[str] | None = None
    number = ""
    for token in _BLOCKS.parse(text, references):
        if token.type in ("heading_open", "heading_close"):
            heading = token.type == "heading_open"
        elif token.type == "list_item_open" and len(token.info) > 2:
            # "2019. That was the year" is a sentence, not the 2019th item.
            number = f"{token.info}{token.markup} "
        elif token.type == "tr_open":
            cells = []
        elif token.type == "tr_close":
            yield from (Line("\t".join(cells or [])), BLANK)
            cells = None
        elif token.type == "inline" and cells is not None:
            cells.append(_plain(token.content, references))
        elif token.type == "inline":
            lines = (number + _plain(token.content, references)).split("\n")
            # Text above a rule of dashes is parsed as one heading, however long it is.
            short = len(lines) == 1 and len(lines[0]) < 200 and not lines[0].endswith(".")
            yield from (Line(line, heading=heading and short) for line in lines)
            yield BLANK
            number = ""
        elif token.type == "html_block" and not re.match(r"\s*<(?:script|style)", token.content):
            yield from transcripts.lines_of(html.unescape(_TAG.sub("", token.content)))
            yield BLANK


def _plain(source: str, references: dict[str, object]) -> str:
    if not _MARKUP.search(source):
        return source
    parts = []
    for portion in _PORTION.findall(source):
        for token in _INLINE.parseInline(portion, references)[0].children or []:
            if token.type in ("text", "code_inline"):
                parts.append(re.sub(r"\[\^\w{1,20}\]:?", "", token.content))
            elif token.type in ("softbreak", "hardbreak") or token.content.startswith("<br"):
                parts.append("\n")
    return "".join(parts)
