"""Parsing XML without resolving an entity, and taking the text of its elements."""

import re
from collections.abc import Collection, Iterator
from html.entities import html5
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from claimsift.errors import InputError
from claimsift.messages import Message
from claimsift.reading import superscripts
from claimsift.reading.superscripts import Level, Span

_REFERENCE = re.compile(
    r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!#\w{1,8};)(?:(?P<name>[\w.:-]{1,40});)?", re.DOTALL
)
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]")
_BREAKS = {"br", "lb", "p", "li", "td", "th", "tr", "entry", "Line", "ParaText", "QuotePara"}
_RAISED = {"sup", "Sup", "SUP", "Superscript"}


def parse(text: str, name: str) -> tuple[Element, list[str]]:
    """The root, with no namespace in any name, and warnings."""
    unknown: dict[str, None] = {}

    def defused(match: re.Match[str]) -> str:
        # The parser never sees an entity, so the file's own definitions have no effect.
        if match[0].startswith("<"):
            return match[0]
        if letters := html5.get(f"{match['name']};"):
            return "".join(f"&#{ord(letter)};" for letter in letters)
        if match["name"]:
            unknown[match[0]] = None
        return "&#38;" + match[0][1:]

    try:
        root = ElementTree.fromstring(_REFERENCE.sub(defused, _CONTROL.sub(" ", text).strip()))
    except (ElementTree.ParseError, ValueError) as error:
        raise damaged(name, error) from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {key.rpartition("}")[2]: value for key, value in element.attrib.items()}
    listed = " ".join(list(unknown)[:5])
    return root, [Message("unresolved_entities", codes=listed)] if unknown else []


def damaged(name: str, error: Exception) -> InputError:
    return InputError(Message("xml_damaged", name=name, error=error))


def text_of(element: Element | None, without: Collection[str] = ()) -> str:
    return (
        "" if element is None else " ".join(superscripts.joined(_spans(element, without)).split())
    )


def _spans(element: Element, without: Collection[str]) -> Iterator[Span]:
    level = Level.RAISED if element.tag in _RAISED else Level.LINE
    yield element.text or "", level
    for child in element:
        gap = " " if child.tag in _BREAKS or child.tag in without else ""
        yield gap, Level.LINE
        if child.tag not in without:
            yield from _spans(child, without)
        yield gap, Level.LINE
        # Annotated TEI has a line for each word, and marks those that no space follows.
        tail = child.tail or ""
        yield tail.lstrip() if _joins(child) else tail, level


def _joins(element: Element) -> bool:
    last = element[-1] if element.tag == "name" and len(element) else element
    return last.get("join") == "right"


def outermost(element: Element, tags: Collection[str]) -> Iterator[Element]:
    for child in element:
        if child.tag in tags:
            yield child
        else:
            yield from outermost(child, tags)
