"""Word documents, read as they print once every tracked change is accepted."""

import io
import zipfile
from typing import Any

import lxml.etree

from claimsift.reading import captions, kinds, limits, transcripts
from claimsift.reading.docx import blocks
from claimsift.reading.docx.styles import Styles
from claimsift.reading.drafts import Draft


def read(content: bytes, name: str) -> Draft:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            parts = archive.namelist()
            body = _parsed(archive, next(filter(kinds.WORD_TEXT.fullmatch, parts)), name)
            styles = _parsed(archive, "word/styles.xml", name) if "word/styles.xml" in parts else []
            lines = list(blocks.lines(body, Styles(styles)))
    except (*kinds.ZIP_ERRORS, lxml.etree.XMLSyntaxError) as error:
        raise kinds.damaged(name, kinds.Kind.DOCX, error) from error
    text = "\n".join(line.text for line in lines)
    if captions.recognises(text):
        return captions.read(text)
    return transcripts.read(lines)


def _parsed(archive: zipfile.ZipFile, part: str, name: str) -> Any:
    size = archive.getinfo(part).file_size
    limits.check_size(name, size, limits.WORD_XML_BYTES, "its unpacked text")
    parser = lxml.etree.XMLParser(
        resolve_entities=False, remove_comments=True, remove_pis=True, huge_tree=True
    )
    root = lxml.etree.fromstring(archive.read(part), parser)
    if root.getroottree().docinfo.doctype:
        raise ValueError("it declares a DTD, which Word never does")
    return root
