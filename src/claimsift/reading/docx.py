"""Word documents, read as if every tracked change had been accepted."""

import io
import re
import zipfile
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from claimsift.reading import captions, kinds, limits, transcripts
from claimsift.reading.drafts import BLANK, Draft, Line

# Deleted and moved-away text, settings (which hold tab stops), and the second copy of a text box.
_SKIPPED = {"del", "moveFrom", "pPr", "rPr", "Fallback"}
_CHARACTERS = {"br": "\n", "cr": "\n", "tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}
_HEADING = re.compile(r"heading|title|subtitle", re.IGNORECASE)


def read(content: bytes, name: str) -> Draft:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            part = next(filter(kinds.WORD_TEXT.fullmatch, archive.namelist()))
            size = archive.getinfo(part).file_size
            limits.check_size(name, size, limits.WORD_XML_BYTES, "its unpacked text")
            headings = _heading_styles(archive)
            lines = list(_lines(ElementTree.fromstring(archive.read(part)), headings))
    except (*kinds.ZIP_ERRORS, ElementTree.ParseError) as error:
        raise kinds.damaged(name, kinds.Kind.DOCX, error) from error
    text = "\n".join(line.text for line in lines)
    if captions.recognises(text):
        return captions.read(text)
    return transcripts.read(lines)


def _heading_styles(archive: zipfile.ZipFile) -> set[str]:
    """Style ids follow the language of Word's menus, but their names are always English."""
    if "word/styles.xml" not in archive.namelist():
        return set()
    styles = ElementTree.fromstring(archive.read("word/styles.xml"))
    return {
        _attribute(style, "styleId")
        for style in styles
        if _HEADING.match(_attribute(style.find("{*}name"), "val"))
    }


def _local(tag: str) -> str:
    return tag.rpartition("}")[2]


def _attribute(element: Element | None, name: str) -> str:
    pairs = element.items() if element is not None else []
    return next((value for key, value in pairs if _local(key) == name), "")


def _lines(element: Element, headings: set[str]) -> Iterator[Line]:
    tag = _local(element.tag)
    if tag == "p":
        style = _attribute(element.find("{*}pPr/{*}pStyle"), "val")
        heading = style in headings or _HEADING.match(style) is not None
        yield from (Line(line, heading=heading) for line in _text(element).split("\n"))
        yield BLANK
    elif tag == "tr" and len(cells := element.findall("{*}tc")) > 1:
        # Transcripts are often typed in a table, with the speaker in a cell of their own.
        row = "\t".join(_text(cell).strip() for cell in cells)
        yield from (*transcripts.lines_of(row), BLANK)
    else:
        for child in element:
            yield from _lines(child, headings)


def _text(element: Element) -> str:
    parts = []
    for child in element:
        tag = _local(child.tag)
        if tag == "t":
            parts.append(child.text or "")
        elif tag == "p":
            parts.append(f"\n{_text(child)}\n")
        elif tag not in _SKIPPED:
            parts.append(_CHARACTERS.get(tag) or _text(child))
    return "".join(parts)
