"""The parts of a saved web page that can hold fact-checks."""

import csv
import io
from collections.abc import Iterator
from typing import Any

_CELLS = ("td", "th")


def parsed(source: str) -> Any:
    """Its root element, or None if there is none."""
    import lxml.etree
    import lxml.html

    parser = lxml.html.HTMLParser(
        encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True
    )
    return lxml.etree.fromstring(source.encode(errors="replace"), parser)


def tables_in(source: str) -> Iterator[str]:
    """Each as CSV. A table that holds another only lays out the page."""
    page = parsed(source)
    for table in [] if page is None else page.iter("table"):
        if table.find(".//table") is None:
            rows = ([_text(cell) for cell in row.iter(*_CELLS)] for row in table.iter("tr"))
            csv.writer(text := io.StringIO(), lineterminator="\n").writerows(rows)
            yield text.getvalue()


def _text(cell: Any) -> str:
    """A rating is often a picture."""
    for line_break in cell.iter("br", "p", "div", "li"):
        line_break.tail = f" {line_break.tail or ''}"
    for raised in cell.iter("sup"):
        raised.text = f" {raised.text or ''}"
    return " ".join(cell.text_content().split() or cell.xpath(".//img/@alt"))
