"""RSS and Atom: each item's title and text."""

import re
from contextlib import suppress
from email.utils import parsedate_to_datetime
from xml.etree.ElementTree import Element, tostring

from claimsift.errors import InputError
from claimsift.reading import webpages
from claimsift.reading.dates import day_in
from claimsift.reading.drafts import Draft, Paragraph, Piece
from claimsift.reading.xml.trees import outermost, text_of

_TEXTS = ("encoded", "content", "description", "summary", "group/description")
"""The fullest first."""
_DATES = ("pubDate", "published", "date", "updated")
_MARKUP = re.compile(r"</?[a-zA-Z][^<>]{0,500}>|&#?\w{1,10};")


def read(root: Element) -> Draft | None:
    if root.tag not in ("rss", "feed", "RDF") or not (items := items_in(root)):
        return None
    paragraphs = []
    for item in items:
        day = day_of(item)
        title = _texts(next(iter(item.findall("title")), None))
        bodies = (_texts(element) for tag in _TEXTS for element in item.findall(tag))
        body = next(filter(None, bodies), [])
        for text in body if body[:1] == title else title + body:
            paragraphs.append(Paragraph([Piece(text)], date=day))
    return Draft(paragraphs, title_of(root), continuous=False)


def items_in(root: Element) -> list[Element]:
    return list(outermost(root, {"item", "entry"}))


def title_of(element: Element) -> str | None:
    """Of a feed or of an item."""
    titles = (_texts(element.find(path)) for path in ("channel/title", "title"))
    return " ".join(next(filter(None, titles), [])) or None


def day_of(item: Element) -> str | None:
    return day_in_stamp(next(filter(None, (text_of(item.find(tag)) for tag in _DATES)), ""))


def _texts(element: Element | None) -> list[str]:
    if element is None:
        return []
    if element.get("type") == "xhtml":
        markup = "".join(tostring(child, "unicode") for child in element)
    else:
        markup = "".join(element.itertext())
        if len(element) or element.get("type") == "text" or not _MARKUP.search(markup):
            return [text] if (text := text_of(element)) else []
    try:
        draft = webpages.read(f"<div>{markup}</div>", element.tag)
    except InputError:
        return []
    # An item's words are its publisher's, but those of anyone it quotes keep their label.
    return [
        f"{each.speaker}: {each.text}" if each.speaker else each.text for each in draft.paragraphs
    ]


def day_in_stamp(written: str) -> str | None:
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(written).date().isoformat()
    return day_in(written)
