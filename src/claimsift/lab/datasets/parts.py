"""Taking one article, speech or debate out of the file that it is published in."""

import io
import json
import zipfile
from collections.abc import Iterator
from typing import Any

import lxml.etree
import lxml.html


def part_of(content: bytes, part: str) -> bytes:
    """Return its text. `part` is "article N", "debate HEADING", "content" or "sitting"."""
    kind, _, which = part.partition(" ")
    if kind == "article":
        archive = zipfile.ZipFile(io.BytesIO(content))
        article = json.loads(archive.read(archive.namelist()[0]))[int(which)]
        paragraphs = [article["title"], article["content"]]
    else:
        root = lxml.etree.fromstring(content, lxml.etree.XMLParser(recover=True))
        if kind == "content":
            page = lxml.html.fromstring(root.findtext(".//content") or "")
            paragraphs = [root.findtext(".//title") or "", *map(_text, page.iter("p", "li"))]
        elif kind == "debate":
            paragraphs = [which, *_debate(root, which)]
        else:
            paragraphs = list(map(_text, root.iter("{*}heading", "{*}from", "{*}p")))
    return "\n\n".join(filter(None, map(str.strip, paragraphs))).encode()


def _debate(root: Any, heading: str) -> Iterator[str]:
    within = False
    for element in root:
        if element.tag == "major-heading":
            within = _text(element) == heading
        elif within and element.tag == "speech":
            said = "\n\n".join(map(_text, element))
            yield ": ".join(filter(None, (element.get("speakername"), said)))


def _text(element: Any) -> str:
    return " ".join("".join(element.itertext()).split())
