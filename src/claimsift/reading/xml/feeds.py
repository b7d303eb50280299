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
    if root.tag not in ("rss", "feed", "RDF") or not (
        items := [*outermost(root, {"item", "entry"})]
    ):
        return None
    paragraphs = []
    for item in items:
        day = _day(next(filter(None, (text_of(item.find(tag)) for tag in _DATES)), ""))
        title = _texts(next(iter(item.findall("title")), None))
        bodies = (_texts(element) for tag in _TEXTS for element in item.findall(tag))
        body = next(filter(None, bodies), [])
        for text in body if body[:1] == title else title + body:
            paragraphs.append(Paragraph([Piece(text)], date=day))
    name = text_of(root.find("channel/title")) or text_of(root.find("title"))
    return Draft(paragraphs, name, continuous=False)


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


def _day(written: str) -> str | None:
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(written).date().isoformat()
    return day_in(written)
