"""A digest or a claim's history in each format."""

import re
from collections.abc import Iterator
from datetime import date
from urllib.parse import quote as escaped

from claimsift.errors import InputError
from claimsift.languages import LANGUAGES, wording
from claimsift.records.digests import Digest, History
from claimsift.reports.data import as_json, record
from claimsift.reports.outlines import Outline, Outliner, Quote
from claimsift.reports.page import rendered
from claimsift.reports.tables import wrapped
from claimsift.reports.terminal import printable

_MARKS = re.compile(r"[\\`*_\[\]<>&#|~$!]|^[-+=]|(?<=\d)[.)](?= )")


def checked_language(code: str) -> str:
    if code not in LANGUAGES:
        raise InputError(f"A digest cannot be worded in '{code}'. Give {' or '.join(LANGUAGES)}.")
    return code


def digest_as(form: str, result: Digest | History, language: str = "en") -> str:
    if form == "json":
        return as_json(record(result))
    outliner = Outliner(language)
    outline = outliner.digest(result) if isinstance(result, Digest) else outliner.history(result)
    made = f"{wording(language)['made']}, {date.today()}"
    if form == "html":
        return rendered("digest.html", language, outline=outline, made=made)
    blocks = [*_markdown(outline), made] if form == "markdown" else _plain(outline)
    return printable("\n\n".join(blocks)) + "\n"


def _plain(outline: Outline) -> Iterator[str]:
    head = [outline.title, *outline.notes, *outline.warnings]
    yield "\n".join(wrapped("", line) for line in head)
    for section in outline.sections:
        heading = section.heading if section.under else section.heading.upper()
        yield "\n".join(filter(None, [heading, wrapped("", section.note)]))
        for number, (first, *others) in enumerate(section.entries, 1):
            lines = [*_plain_quote(f"{number:>2}. ", first)]
            yield "\n".join(lines + [x for each in others for x in _plain_quote("    - ", each)])


def _plain_quote(label: str, quote: Quote) -> Iterator[str]:
    flags = "".join(f" [{flag}]" for flag in quote.flags)
    said = ": ".join(filter(None, [quote.verdict, quote.text]))
    origin = ", ".join(filter(None, [*quote.origin, quote.url]))
    for line in filter(None, [f"{said}{flags}".strip(), quote.note, origin]):
        yield wrapped(label, line)
        label = " " * len(label)


def _markdown(outline: Outline) -> Iterator[str]:
    yield f"# {outline.kind}: {_literal(outline.title)}"
    yield from outline.notes
    yield from (f"**{warning}**" for warning in outline.warnings)
    for section in outline.sections:
        yield f"##{'#' * section.under} {_literal(section.heading)}"
        yield from filter(None, [section.note])
        for number, (first, *others) in enumerate(section.entries, 1):
            label = f"{number}. "
            under = (_markdown_quote(" " * len(label) + "- ", each) for each in others)
            yield "\n".join([_markdown_quote(label, first), *under])


def _markdown_quote(label: str, quote: Quote) -> str:
    said = [
        quote.verdict and f"**{_literal(quote.verdict)}**",
        _literal(quote.text),
        *(f"*({flag})*" for flag in quote.flags),
    ]
    link = quote.url and f"[{quote.link}]({escaped(quote.url, safe=':/?#@!$&+,;=%~')})"
    origin = " · ".join(filter(None, [*map(_literal, quote.origin), link]))
    lines = filter(None, [" ".join(filter(None, said)), _literal(quote.note), origin])
    # Two spaces at the end of a line break it.
    return label + f"  \n{' ' * len(label)}".join(lines)


def _literal(text: str) -> str:
    """What somebody said stays text, whatever Markdown would make of it."""
    return _MARKS.sub(r"\\\g<0>", " ".join(text.split()))
