"""The main text of a saved web page, or all the text of a piece of HTML."""

import re
import warnings
from collections.abc import Iterator
from typing import Any

import lxml.etree
import lxml.html

from claimsift.errors import InputError
from claimsift.reading import transcripts
from claimsift.reading.drafts import BLANK, Draft, Line
from claimsift.reading.sentences import ends_sentence

_PAGE = re.compile(r"<(?:html|body|head)[\s>]", re.IGNORECASE)
_SPACE = re.compile(r"\s+")
_DECLARATION = re.compile(r"\s*<\?xml[^>]*>")
# trafilatura's output calls headings "head", line breaks "lb", and items, rows and cells so.
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6", "head"}
_BLOCKS = _HEADINGS | {
    *("p", "div", "li", "item", "list", "tr", "row", "blockquote", "quote", "pre", "dt", "dd"),
    *("section", "article", "figcaption", "table", "ul", "ol", "hr"),
}
_FURNITURE = ("script", "style", "noscript", "template", "nav", "footer", "svg", "button", "select")


def read(html: str, name: str) -> Draft:
    if declaration := _DECLARATION.match(html):
        html = html[declaration.end() :]
    parser = lxml.html.HTMLParser(huge_tree=True, remove_comments=True, remove_pis=True)
    try:
        page = lxml.html.document_fromstring(html.encode(errors="replace").decode(), parser)
    except lxml.etree.ParserError as error:
        raise _no_text(name) from error
    title = None
    body = page.find("body")
    if whole_page := _PAGE.search(html):
        title, body = _main_text(page)
    if body is None:
        raise _no_text(name)
    lxml.etree.strip_elements(body, *_FURNITURE, with_tail=False)
    lines = list(_lines(body))
    if not any(line.text for line in lines):
        raise _no_text(name)
    return transcripts.read(_without_byline(lines) if whole_page else lines, title)


def _without_byline(lines: list[Line]) -> list[Line]:
    """Drop the date, section and share counts between the headline and the first sentence."""
    for at, line in enumerate(lines):
        text = line.text
        if not line.heading and (ends_sentence(text) or ":" in text or len(text.split()) > 7):
            above = [line for line in lines[:at] if line.text and not line.heading]
            if len(above) > 6:
                break
            return [line for line in lines[:at] if line not in above] + lines[at:]
    return lines


def _no_text(name: str) -> InputError:
    return InputError(
        f"{name}: this web page holds no text to read; it may load its content with scripts. "
        "Save it from the browser as a complete page, or copy the text into a file."
    )


def _main_text(page: Any) -> tuple[str | None, Any]:
    # It imports an HTTP client, unused here, that warns of missing proxy support.
    with warnings.catch_warnings(action="ignore"):
        import trafilatura
        from trafilatura.metadata import extract_title

    title = extract_title(page)
    found = trafilatura.bare_extraction(page, include_comments=False)
    return title, getattr(found, "body", None)


def _lines(body: Any) -> Iterator[Line]:
    held: list[str] = []
    preformatted = 0
    for event, element in lxml.etree.iterwalk(body, events=("start", "end")):
        tag, opens = element.tag, event == "start"
        if tag in _BLOCKS or (element is body and not opens):
            heading = tag in _HEADINGS and not opens
            yield from (
                Line(line.strip(" \t"), heading=heading) for line in "".join(held).split("\n")
            )
            yield BLANK
            held = []
        if tag in ("pre", "code"):
            preformatted += 1 if opens else -1
        if opens and tag in ("br", "lb", "td", "th", "cell"):
            held.append("\n" if tag in ("br", "lb") else "\t")
        text = (element.text if opens else element.tail) or ""
        held.append(text if preformatted else _SPACE.sub(_as_shown, text))


def _as_shown(space: re.Match[str]) -> str:
    """Line breaks in the source mean nothing, but the gap typed after Q or a name does."""
    return " " if "\n" in space[0] or "\t" in space[0] else space[0]
