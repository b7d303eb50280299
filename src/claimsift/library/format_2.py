"""What a file of format 1 or 2 implies and does not say. It uses none of today's rules."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from sqlite3 import Connection, Row

from claimsift import progress

_WORDS_IN_A_PIECE = 120
_SHARED = (
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    "@e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
)
_ENGLISH = "sentence-transformers/all-MiniLM-L6-v2@1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
_FINGERPRINTS: dict[str, tuple[str, set[str]]] = {
    "passages": ("fd08fd75fedacfe9", {_ENGLISH}),
    "passages_terms": ("5029eee6292ad30c", set()),
    "passages_vectors": ("4e0adf504b016c76", {_SHARED}),
    "fact_checks_terms": ("790589b4eb17f63d", set()),
    "fact_checks_vectors": ("09bc6622edce5794", {_SHARED, _ENGLISH}),
}
"""Each holds if the file names these embedders, and what is left without one is built again.
Format 1, which is known by its one embedder, also cut passages differently."""


def record_fingerprints(connection: Connection) -> None:
    rows = connection.execute("SELECT value FROM settings WHERE name = 'embedder'").fetchall()
    named = {name for (names,) in rows for name in names.split()}
    known = [(name, value) for name, (value, needs) in _FINGERPRINTS.items() if needs <= named]
    connection.executemany("INSERT INTO derived VALUES (?, ?)", known)
    connection.execute("DROP TABLE settings")


@dataclass
class _Sentence:
    text: str
    speaker: str | None
    start: float | None
    language: str
    paragraph: int
    page: int | None


def recover_sentences(connection: Connection) -> None:
    """These formats kept passages alone: each a sentence, after up to two that it leans on."""
    sources = connection.execute("SELECT id FROM sources WHERE passages").fetchall()
    with progress.task("Upgrading the library", len(sources)) as advance:
        for (source,) in sources:
            passages = "SELECT * FROM passages WHERE source = ? ORDER BY number"
            sentences = _sentences(connection.execute(passages, (source,)))
            connection.executemany(
                "INSERT INTO source_sentences VALUES (?, ?, ?, ?, ?, NULL, ?, ?, ?)",
                ((source, at, *vars(sentence).values()) for at, sentence in enumerate(sentences)),
            )
            advance(1)


def _sentences(passages: Iterable[Row]) -> list[_Sentence]:
    """Paragraphs were not kept, so one goes on only as long as each sentence leans on the last."""
    found: list[_Sentence] = []
    full_piece = None
    for row in passages:
        context, text = row["text"][: row["context"]], row["text"][row["context"] :]
        place = context, row["speaker"], row["start"], row["page"]
        paragraph = found[-1].paragraph if found else -1
        sentence = _Sentence(text, *place[1:3], row["language"], paragraph, row["page"])
        if place == full_piece:
            found[-1].text += f" {text}"
        else:
            tails = ("".join(f"{s.text} " for s in found[-count:]) for count in (2, 1))
            known = next((tail for tail in tails if context.startswith(tail)), "")
            sentence.paragraph += not known
            # A sentence of common words alone had no passage of its own.
            if unknown := context.removeprefix(known).strip():
                found.append(replace(sentence, text=unknown))
            found.append(sentence)
        full_piece = place if len(text.split()) == _WORDS_IN_A_PIECE else None
    return found
