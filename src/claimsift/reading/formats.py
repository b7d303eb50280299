"""Hand content to the reader of its format. Readers with libraries behind them load on demand."""

import io
import re
from typing import BinaryIO

from claimsift.errors import ClaimsiftError, InputError, needs_extra
from claimsift.messages import Message
from claimsift.reading import (
    captions,
    clef,
    files,
    kinds,
    limits,
    rows,
    structured,
    transcripts,
    whatsapp,
)
from claimsift.reading.drafts import Draft
from claimsift.reading.kinds import Kind
from claimsift.reading.options import ReadOptions

_MARKDOWN = re.compile(r"\A\s*---[ \t]*\n\w[\w -]*:|^#{1,3} \w|^\*\*[^*\n]{1,80}\*\*", re.MULTILINE)
_TAG = r"<(?:!doctype html|html|head|body|div|p|h[1-6]|article|section|br|table|meta)[\s/>]"
_HTML_START = re.compile(rf"\s*(?=<).{{0,3000}}?{_TAG}", re.IGNORECASE | re.DOTALL)
_HTML_PARAGRAPHS = re.compile(r"</p>\s*<p[\s>]", re.IGNORECASE)
_COLOURS = re.compile(r"\x1b\[[\d;]*m")
"""Text saved from a terminal has these, and they would hide a label."""


def from_bytes(content: bytes, name: str, options: ReadOptions) -> Draft:
    limits.check_size(name, len(content), kinds.size_limit(content[: kinds.HEAD_BYTES], name))
    match kinds.of_content(content, name):
        case Kind.SPREADSHEET:
            return rows.read(content, name, options)
        case Kind.DOCX:
            from claimsift.reading import docx

            return docx.read(content, name)
        case Kind.PDF:
            from claimsift.reading import pdf

            return pdf.read(content, name)
        case Kind.RECORDING:
            return from_recording(io.BytesIO(content), name, options)
        case Kind.TEXT:
            text = files.decode(content, name, options.encoding)
            draft = from_text(text, name, options)
            if (at := text.find("\ufffd")) >= 0:
                line = text.count("\n", 0, at) + 1
                draft.warnings.append(Message("damaged_letter", line=line))
            return draft


def from_recording(file: BinaryIO, name: str, options: ReadOptions) -> Draft:
    try:
        with needs_extra("speech", f"{name}: reading a recording"):
            from claimsift.reading import speech
    except ClaimsiftError as error:
        # As an InputError it does not stop the reading of the other files in a folder.
        raise InputError(Message("speech_extra_missing", error=error)) from error
    return speech.read(file, name, options)


def from_text(text: str, name: str, options: ReadOptions) -> Draft:
    suffix = kinds.suffix_of(name)
    markdown_file = suffix in (".md", ".markdown")
    if what := structured.unsupported(text, name):
        raise InputError(Message("unsupported_content", name=name, what=what))
    if data := structured.json_in(text):
        from claimsift.reading import exports

        return exports.read(data, name, options)
    if not markdown_file and structured.is_xml(text, name):
        from claimsift.reading import xml

        return xml.read(text, name)
    if not markdown_file and (_HTML_START.match(text) or suffix in (".html", ".htm", ".xhtml")):
        return _from_html(text, name)
    if captions.recognises(text):
        return captions.read(_COLOURS.sub("", text))
    if suffix not in kinds.TABLE_SUFFIXES and whatsapp.recognises(text):
        return whatsapp.read(text)
    if clef.recognises(text):
        return clef.read(text, name)
    if restored := clef.from_csv(text):
        return clef.read(restored, name)
    if suffix in kinds.TABLE_SUFFIXES or rows.has_header(text, options):
        return rows.read(text, name, options)
    if suffix == ".json":
        raise InputError(Message("no_transcript_or_rows", name=name))
    if markdown_file or _MARKDOWN.search(text, 0, 5000):
        from claimsift.reading import markdown

        return markdown.read(text)
    if _HTML_PARAGRAPHS.search(text, 0, 5000):
        return _from_html(text, name)
    return transcripts.read(transcripts.lines_of(_COLOURS.sub("", text)))


def _from_html(text: str, name: str) -> Draft:
    from claimsift.reading import webpages

    return webpages.read(text, name)
