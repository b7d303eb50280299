"""Published collections whose columns cannot be told from their headings alone."""

import re
from collections.abc import Collection

_DUMPS = [
    # The export of ClaimsKG's explorer.
    {"claim": "text", "rating": "ratingname", "speaker": "author", "publisher": "source"},
    # Two scrapes of PolitiFact that are on Kaggle.
    {"claim": "statement", "rating": "target", "speaker": "source"},
    {
        **{"claim": "sources_quote", "rating": "fact", "speaker": "sources", "url": "sources_url"},
        **{"title": "curators_article_title", "text": "curator_complete_article"},
        "date": "curated_date",
    },
]
_LIAR = re.compile(r'\s*(\d+[\t,;])?"?\d+\.json"?([\t,;])')
_LIAR_COLUMNS = ("id", "rating", "claim", "", "speaker", *[""] * 9, "text")
"""Only LIAR-PLUS has the last, and it also numbers its rows."""


def columns_of(header: Collection[str]) -> dict[str, str]:
    return next((dump for dump in _DUMPS if all(c in header for c in dump.values())), {})


def missing_header(text: str) -> str:
    """The first line that LIAR's files lack, or nothing for any other file."""
    if not (row := _LIAR.match(text)):
        return ""
    return row[2] * bool(row[1]) + row[2].join(_LIAR_COLUMNS) + "\n"
