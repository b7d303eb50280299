"""The sentences of each source, in order. Passages are cut from these, never from the file."""

from collections.abc import Sequence
from operator import attrgetter
from sqlite3 import Connection

from claimsift.records.documents import Sentence

_FIELDS = ("text", "speaker", "start", "end", "language", "paragraph", "page")
_COLUMNS = ", ".join(f'"{name}"' for name in _FIELDS)
_values = attrgetter(*_FIELDS)


def of_source(connection: Connection, source: int) -> list[Sentence]:
    rows = connection.execute(
        f'SELECT position AS "index", {_COLUMNS} FROM source_sentences '
        "WHERE source = ? ORDER BY position",
        (source,),
    )
    return [Sentence(**row) for row in rows]


def around(connection: Connection, source: int, text: str, reach: int) -> list[Sentence]:
    """The first sentence with this text and its neighbours, or none if there is no such one."""
    rows = connection.execute(
        f"""WITH its(place) AS (
            SELECT position FROM source_sentences WHERE (source, text) = (:source, :text) LIMIT 1
        )
        SELECT position AS "index", {_COLUMNS} FROM its JOIN source_sentences
        WHERE source = :source AND position BETWEEN place - :reach AND place + :reach
        ORDER BY position""",
        {"source": source, "text": text, "reach": reach},
    )
    return [Sentence(**row) for row in rows]


def replace(connection: Connection, source: int, sentences: Sequence[Sentence]) -> None:
    stored = dict(enumerate(map(_values, of_source(connection, source))))
    connection.executemany(
        f"REPLACE INTO source_sentences (source, position, {_COLUMNS}) "
        f"VALUES (?, ?{', ?' * len(_FIELDS)})",
        (
            (source, position, *values)
            for position, values in enumerate(map(_values, sentences))
            if values != stored.get(position)
        ),
    )
    connection.execute(
        "DELETE FROM source_sentences WHERE source = ? AND position >= ?", (source, len(sentences))
    )
