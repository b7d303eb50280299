"""The words of every transcript, indexed as the library's are. It can always be made again."""

import re
from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from sqlite3 import Connection

from claimsift import progress
from claimsift.fingerprints import fingerprint
from claimsift.languages import terms
from claimsift.newsroom import limits
from claimsift.newsroom.records import SentenceKey
from claimsift.newsroom.store import DeskFile

RECIPE = fingerprint(terms.recipe())
MOST_WORDS = 32
_BITS = 24
"""For a sentence's id, below its transcript's number. So the newest come last."""
_QUOTED = re.compile(r'["“”«]([^"“”«»]*)["“”»]|[^"“”«»]+')
_SENTENCES = f"""said CROSS JOIN sentences
    ON transcript = said.rowid >> {_BITS} AND id = said.rowid & {2**_BITS - 1}"""


def words_of(text: str) -> list[str]:
    return list(map(_indexed, terms.folded_words(text)))


def index(db: Connection, transcript: int, numbers: Collection[int]) -> None:
    """These sentences as they are now, by their ids. Some may be gone."""
    for number in numbers:
        rowid = transcript << _BITS | number
        db.execute("DELETE FROM said WHERE rowid = ?", (rowid,))
        for text, reworded in db.execute(
            "SELECT text, reworded FROM sentences WHERE transcript = ? AND id = ?",
            (transcript, number),
        ).fetchall():
            words = " ".join(words_of(f"{text} {reworded or ''}"))
            db.execute("INSERT INTO said (rowid, words) VALUES (?, ?)", (rowid, words))


def forget(db: Connection, transcript: int) -> None:
    db.execute(
        "DELETE FROM said WHERE rowid >= ? AND rowid < ?",
        (transcript << _BITS, transcript + 1 << _BITS),
    )


def index_outdated(file: DeskFile) -> None:
    """The transcripts that an earlier version stored or indexed, in one transaction each."""
    with file.reading() as db:
        asked = "SELECT id FROM transcripts WHERE indexed_by IS NOT ? ORDER BY id DESC"
        outdated = db.execute(asked, (RECIPE,)).fetchall()
    with progress.task("Indexing transcripts", len(outdated)) as advance:
        for (transcript,) in outdated:
            with file.writing() as db:
                _index_again(db, transcript)
            advance(1)


def search(
    db: Connection, text: str, speaker: str | None, transcript: int | None, page: range
) -> tuple[int, list[SentenceKey]]:
    """How many sentences have all the words, and a `page` of them from the newest back."""
    phrases = [
        phrase
        for part in _QUOTED.finditer(text)
        for phrase in ([" ".join(words_of(part[1]))] if part[1] else words_of(part[0]))
    ]
    if not (match := _joined(phrases, "AND")):
        return 0, []
    first, last = (transcript, transcript + 1) if transcript else (0, 2 ** (62 - _BITS))
    asked = {"match": match, "first": first << _BITS, "last": last << _BITS, "speaker": speaker}
    those = "WHERE said MATCH :match AND said.rowid >= :first AND said.rowid < :last"
    if speaker:
        db.create_function("folded", 1, cache(terms.folded), deterministic=True)
        those += " AND instr(folded(coalesce(speaker, '')), folded(:speaker))"
    counted = _SENTENCES if speaker else "said"
    (count,) = db.execute(f"SELECT count(*) FROM {counted} {those}", asked).fetchone()
    rows = db.execute(
        f"SELECT transcript, id FROM {_SENTENCES} {those} "
        "ORDER BY said.rowid DESC LIMIT :top OFFSET :skip",
        asked | {"top": len(page), "skip": page.start},
    )
    return count, list(map(SentenceKey._make, rows))


def found_in(db: Connection, transcript: int, text: str) -> dict[int, list[str]]:
    """Return the ids of a transcript's sentences that have all the words, with those words."""
    _, keys = search(db, text, None, transcript, range(limits.SENTENCES))
    asked = (
        "SELECT text || ' ' || coalesce(reworded, '') FROM sentences "
        "WHERE (transcript, id) = (?, ?)"
    )
    return {key.sentence: matched(db.execute(asked, key).fetchone()[0], text) for key in keys}


def sharing(db: Connection, text: str, most: int) -> list[SentenceKey]:
    """The sentences with any of its terms, best first."""
    if not (match := _joined(terms.terms(text), "OR")):
        return []
    rows = db.execute(
        f"""SELECT transcript, id FROM (
            SELECT rowid, rank FROM said(?) ORDER BY rank LIMIT ?
        ) AS {_SENTENCES} ORDER BY rank""",
        (match, most),
    )
    return list(map(SentenceKey._make, rows))


def matched(sentence: str, text: str) -> list[str]:
    """The sentence's words, as they are written, that a search for `text` found."""
    asked = set(words_of(text))
    written = (word.strip('.,;:!?"“”«»()،؛؟') for word in sentence.split())
    return list(dict.fromkeys(word for word in written if asked.intersection(words_of(word))))


def _index_again(db: Connection, transcript: int) -> None:
    if db.execute(
        "UPDATE transcripts SET indexed_by = :recipe WHERE id = :id AND indexed_by IS NOT :recipe",
        {"recipe": RECIPE, "id": transcript},
    ).rowcount:
        rows = db.execute("SELECT id FROM sentences WHERE transcript = ?", (transcript,))
        index(db, transcript, [number for (number,) in rows])


@lru_cache(maxsize=200_000)
def _indexed(word: str) -> str:
    """Unlike the library, it keeps common words: people look for what they remember hearing."""
    return "".join(terms.terms(word)) or word.replace("'", "")


def _joined(phrases: Iterable[str], operator: str) -> str:
    """They hold no quotation marks, and inside those FTS5 reads no operators."""
    distinct = list(dict.fromkeys(filter(None, phrases)))[:MOST_WORDS]
    return f" {operator} ".join(f'"{phrase}"' for phrase in distinct)
