"""Putting one file into the library."""

import hashlib
import json
import re
import sqlite3
from contextlib import suppress
from datetime import UTC, date, datetime
from io import BufferedReader
from operator import itemgetter
from pathlib import Path
from typing import Any, Literal, NamedTuple, cast

from claimsift import progress
from claimsift.errors import InputError
from claimsift.languages.detection import language_of
from claimsift.languages.terms import terms
from claimsift.library import fact_checks, passages
from claimsift.library.index import Index
from claimsift.library.storage import Storage
from claimsift.reading import ReadOptions, files, kinds, read
from claimsift.records.evidence import Addition

_DATE = re.compile(r"(?<!\d)((?:19|20)\d\d)([-_.]?)(\d\d)\2(\d\d)(?!\d)")


class Entry(NamedTuple):
    columns: dict[str, Any]
    head: str
    body: str


class Contents(NamedTuple):
    table: str
    entries: list[Entry]
    title: str | None
    problems: list[str]


class Adder:
    """Does the slow work first and then writes the file's rows in one short transaction."""

    def __init__(self, storage: Storage, indexes: dict[str, Index]) -> None:
        self._storage, self._indexes = storage, indexes

    def add(
        self, path: Path, options: ReadOptions, day: str | None, sent_as: str | None = None
    ) -> Addition:
        """An upload's `path` is temporary, so it is known by the name that it was `sent_as`."""
        name = sent_as or str(path).encode(errors="replace").decode()
        key = upload_key(sent_as) if sent_as else key_of(path)
        with self._storage.reading() as connection:
            stored = _stored(connection, key)
        try:
            digest = _digest(path, options)
            if stored and stored["digest"] == digest and day in (None, stored["date"]):
                return _addition(name, "unchanged", stored)
            contents = _contents(path, options)
        except InputError as error:
            return Addition(name=name, status="failed", problems=(str(error),))
        vectors = self._vectors(contents, stored["id"] if stored else None)
        counts = dict.fromkeys(self._indexes, 0) | {contents.table: len(contents.entries)}
        source = {
            "path": key,
            "name": name,
            "digest": digest,
            "title": contents.title,
            "date": day or (stored and stored["date"]) or _date_in(sent_as or path.name),
            "added": datetime.now(UTC).isoformat(timespec="seconds"),
            "problems": json.dumps([text.replace(str(path), name) for text in contents.problems]),
            **counts,
        }
        with self._storage.writing() as connection:
            # Another writer may have stored the same file since it was looked up.
            if earlier := _stored(connection, key):
                self.delete(connection, earlier["id"])
            owner = {"source": _insert(connection, "sources", source)}
            for entry, vector in zip(contents.entries, vectors, strict=True):
                number = _insert(connection, contents.table, entry.columns | owner)
                index = self._indexes[contents.table]
                index.insert(connection, number, entry.head, entry.body, vector)
        return _addition(name, "updated" if stored else "added", source)

    def remove(self, key: str) -> bool:
        """Whether there was a source with exactly this stored path."""
        with self._storage.writing() as connection:
            if stored := _stored(connection, key):
                self.delete(connection, stored["id"])
        return stored is not None

    def delete(self, connection: sqlite3.Connection, source: int) -> None:
        for index in self._indexes.values():
            index.delete(connection, source)
        connection.execute("DELETE FROM sources WHERE id = ?", (source,))

    def _vectors(self, contents: Contents, source: int | None) -> list[bytes]:
        """Only text that the file's stored version lacks is embedded."""
        table, index = contents.table, self._indexes[contents.table]
        embedded = itemgetter(*{column for view in index.views for column in view.columns})
        stored = f"SELECT * FROM {table} JOIN {table}_vectors USING (number) WHERE source = ?"
        with self._storage.reading() as connection:
            known = {embedded(row): row["vector"] for row in connection.execute(stored, (source,))}
        rows = {embedded(entry.columns): entry.columns for entry in contents.entries}
        new = [key for key in rows if key not in known]
        known.update(zip(new, index.vectors([rows[key] for key in new]), strict=True))
        return [known[embedded(entry.columns)] for entry in contents.entries]


def key_of(path: str | Path) -> str:
    """A file is the same source by whatever path it is reached."""
    return str(Path(path).resolve()).encode(errors="backslashreplace").decode()


def upload_key(name: str) -> str:
    """Relative, so that it is never the key of a file on the disk."""
    return f"uploaded/{name}"


def _digest(path: Path, options: ReadOptions) -> str:
    """Changes with the content, and with any option that makes it read differently."""
    with files.opened(path) as file:
        digest = hashlib.file_digest(cast(BufferedReader, file), "sha256")
    digest.update(repr(sorted(item for item in vars(options).items() if item[1])).encode())
    return digest.hexdigest()


def _contents(path: Path, options: ReadOptions) -> Contents:
    name = str(path)
    with files.opened(path) as file:
        is_document = options.text_column or kinds.is_recording(file.read(kinds.HEAD_BYTES), name)
    records = None if is_document else fact_checks.records_in(files.load(path), name)
    if records is None:
        document = read(path, options)
        title = " ".join(terms(document.title or ""))
        entries = [
            Entry(passage._asdict(), " ".join(terms(passage.text)), title)
            for passage in passages.cut(document)
        ]
        problems = [f"{name}: {warning.removeprefix(f'{name}: ')}" for warning in document.warnings]
        return Contents("passages", entries, document.title, problems)
    problems = [f"{name}, {place}: skipped, as {why}." for place, _, why in records if why]
    entries = []
    with progress.task(f"Reading {path.name}", len(records)) as advance:
        for _, fields, problem in records:
            if not problem:
                entries.append(_fact_check(fields, options))
            advance(1)
    if not entries:
        raise InputError(f"{name}: it holds no usable fact-check. {' '.join(problems[:3])}")
    return Contents("fact_checks", entries, None, problems)


def _fact_check(fields: fact_checks.Fields, options: ReadOptions) -> Entry:
    claim, title, speaker, text = (
        fields[key] or "" for key in ("claim", "title", "speaker", "text")
    )
    head = " ".join(terms(f"{claim}\n{title}"))
    body = " ".join(terms(f"{speaker}\n{text}"))
    return Entry({**fields, "language": options.language or language_of(claim)}, head, body)


def _stored(connection: sqlite3.Connection, key: str) -> dict[str, Any] | None:
    row = connection.execute("SELECT * FROM sources WHERE path = ?", (key,)).fetchone()
    return dict(row) if row else None


def _insert(connection: sqlite3.Connection, table: str, columns: dict[str, Any]) -> int:
    marks = ", ".join("?" * len(columns))
    statement = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})"
    return connection.execute(statement, tuple(columns.values())).lastrowid or 0


def _addition(
    name: str, status: Literal["added", "updated", "unchanged"], source: dict[str, Any]
) -> Addition:
    return Addition(
        name=name,
        status=status,
        passages=source["passages"],
        fact_checks=source["fact_checks"],
        problems=tuple(json.loads(source["problems"])),
    )


def _date_in(file_name: str) -> str | None:
    for year, _, month, day in _DATE.findall(file_name):
        with suppress(ValueError):
            return date(int(year), int(month), int(day)).isoformat()
    return None
