"""Real speeches, news and checked claims as plain text, which label files point into."""

import html
import io
import json
import lzma
import re
import warnings
import zipfile
from collections.abc import Iterable
from functools import cache

from claimsift.lab.datasets import politifact
from claimsift.lab.datasets.files import fetch

POLITIFACT = f"{politifact.FOLDER}/vclaims.jsonl.xz"
_SPEECH = re.compile(r"<(speech|content|TEXT)\b[^>]*>(.*?)</\1>", re.DOTALL)
_TAG = re.compile(r"<!\[CDATA\[|\]\]>|<[^<>]*>")
_PARAGRAPH = re.compile(r"\n\s*\n|</p>")
_TOKENISED = re.compile(r" (?=[,.;:%)]|'s\b)|(?<=[($]) ")


@cache
def text_of(name: str) -> str:
    """Return a data file's text, a paragraph or claim on each line.

    Labels are offsets into it, so it uses none of the product's readers, which may change.
    """
    return "\n".join(" ".join(paragraph.split()) for paragraph in _paragraphs(name))


def text_at(name: str, where: str) -> str:
    """Return the text at a label's offsets. With no file, `where` is the text itself."""
    return text_of(name)[slice(*map(int, where.split("-")))] if name else where


def _paragraphs(name: str) -> Iterable[str]:
    if name == POLITIFACT:
        return (check.claim for check in politifact.checks())
    if "tsver" in name:
        return (json.loads(line)["Claim"] for line in fetch(name).read_bytes().splitlines())
    content = fetch(name).read_bytes()
    content = lzma.decompress(content) if name.endswith(".xz") else content
    if "ct25-numerical" in name:
        return (row["claim"] for row in json.loads(content))
    if name.endswith(".xlsx"):
        return _marked_sentences(content)
    if ".zip" in name:
        archive = zipfile.ZipFile(io.BytesIO(content))
        articles = json.loads(archive.read(archive.namelist()[0]))
        return (line for article in articles for line in article["content"].split("\n"))
    text = content.decode(errors="replace")
    text = "\n\n".join(body for _, body in _SPEECH.findall(text)) or text
    return (html.unescape(_TAG.sub("", paragraph)) for paragraph in _PARAGRAPH.split(text))


def _marked_sentences(workbook: bytes) -> list[str]:
    """Return Vlachos and Riedel's sentences without their tags and tokenisation."""
    import openpyxl

    with warnings.catch_warnings(action="ignore"):
        rows = openpyxl.load_workbook(io.BytesIO(workbook), read_only=True).worksheets[0].values
        marked = [str(cell) for row in rows for cell in row if "<number>" in str(cell)]
    plain = (_TAG.sub("", text).replace("-LRB-", "(").replace("-RRB-", ")") for text in marked)
    return list(dict.fromkeys(_TOKENISED.sub("", text) for text in plain))
