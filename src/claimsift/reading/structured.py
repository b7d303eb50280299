"""Telling structured data from prose, so that none is ever read as sentences."""

import re

from claimsift.reading import kinds

_SCRIPT = re.compile(r"\s*window\.YTD\.[\w.]+ ?= ?")
_PROLOGUE = re.compile(r"\s*(?:<\?[^>]*>|<!--.*?-->|<!DOCTYPE(?:[^>\[]|\[.*?\])*+>)", re.S | re.I)
_ROOT = re.compile(r"\s*<(?:[\w.-]+:)?([A-Za-z_][\w.-]*)[\s/>]")
_OF_HTML = re.compile(
    r"html|head|body|div|span|main|header|article|section|p|pre|h[1-6]|table|[uod]l|blockquote"
    r"|[abiu]|br|em|strong|font|center|meta|title|link|style|script|img|figure|nav|form",
    re.IGNORECASE,
)
_XML_SUFFIXES = {".xml", ".ttml", ".dfxp", ".itt", ".rss", ".atom", ".tei"}
_UNSUPPORTED = {
    "an SSA subtitle file": r"\[Script Info\]",
    "a SAMI subtitle file": r"(?i:<sami>)",
    "a Scenarist or MacCaption file": r"Scenarist_SCC|File Format=MacCaption",
    "an email or a page saved as MHTML": r"From: <Saved by|MIME-Version:|Return-Path:|Received: ",
    "a calendar or a contact card": r"BEGIN:V(?:CALENDAR|CARD)",
    "a playlist": r"#EXTM3U",
    "a Praat TextGrid": r'File type = "ooTextFile',
    "a CoNLL-U file": r"# (?:newdoc|sent_id|global\.columns)\b",
    "a database dump": r"-- (?:MySQL|MariaDB) dump|--\n-- PostgreSQL|CREATE TABLE |PRAGMA \w+=",
    "a script": r"#!/|(?:var|let|const) \w+ ?= ?[\[{]|[\w.]+\( ?\{\s*\"",
    "YAML": r"%YAML ",
    "a JSON list of plain values": r'\[\s*(?:"[^"\n]*"\s*,\s*"|\[\s*[\d"\[{]|[\d.]+,\s*[\d.]+,)',
    "Python's printed form of data": r"\[?\s*\{\s*'[^'\n]+': ",
}
_UNSUPPORTED_SUFFIXES = {".yaml": "YAML", ".yml": "YAML", ".toml": "TOML", ".js": "a script"}


def json_in(text: str) -> str | None:
    """X's archive assigns its JSON to a variable."""
    if script := _SCRIPT.match(text):
        return text[script.end() :]
    return text if kinds.is_json(text) else None


def is_xml(text: str, name: str) -> bool:
    position = 0
    while part := _PROLOGUE.match(text, position):
        position = part.end()
    if not (root := _ROOT.match(text, position)) or root[1].upper() == "SAMI":
        return False
    if root[1].lower() == "html":
        # The European Parliament's XML has this root too.
        return "<DEBATS" in text[:5000]
    if text.lstrip().startswith("<?xml") or kinds.suffix_of(name) in _XML_SUFFIXES:
        return True
    whole = text.rstrip().endswith(f"{root[1]}>") or "xmlns" in text[position : position + 300]
    return whole and not _OF_HTML.fullmatch(root[1])


def unsupported(text: str, name: str) -> str | None:
    """What the text is, if it is data of a kind that has no reader."""
    head = text[:2000].lstrip()
    found = (what for what, sign in _UNSUPPORTED.items() if re.match(sign, head))
    by_name = None if _SCRIPT.match(head) else _UNSUPPORTED_SUFFIXES.get(kinds.suffix_of(name))
    return next(found, by_name)
