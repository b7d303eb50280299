"""Putting one file into the library."""

import json
import re
from contextlib import suppress
from datetime import UTC, date, datetime
from pathlib import Path
from sqlite3 import Connection
from typing import Any, Literal

from claimsift import reading
from claimsift.errors import InputError
from claimsift.library import sentences, series
from claimsift.library.contents import contents_of, digest_of
from claimsift.library.rebuilding import Rebuilder
from claimsift.library.storage import Storage
from claimsift.library.tables import Indexed, Record, Table, passage_records
from claimsift.reading import ReadOptions
from claimsift.reading.statistics import Given
from claimsift.records.evidence import Addition

_DATE = re.compile(r"(?<!\d)((?:19|20)\d\d)([-_.]?)(\d\d)\2(\d\d)(?!\d)")


class Adder:
    """Does the slow work first and then writes what has changed in one short transaction."""

    def __init__(
        self, storage: Storage, rebuilder: Rebuilder, passages: Table, fact_checks: Table
    ) -> None:
        self._storage, self._rebuilder = storage, rebuilder
        self._passages, self._fact_checks = passages, fact_checks

    def add(
        self,
        path: Path,
        options: ReadOptions,
        day: str | None,
        given: Given,
        sent_as: str | None = None,
    ) -> Addition:
        """An upload's `path` is temporary, so it is known by the name that it was `sent_as`."""
        name = sent_as or str(path).encode(errors="replace").decode()
        # An upload's is relative, so that it is never the address of a file on the disk.
        address = f"uploaded/{sent_as}" if sent_as else address_of(path)
        self._rebuilder.prepare()
        with self._storage.reading() as connection:
            stored = _stored(connection, address)
        if stored:
            given = Given(
                given.title or stored["given_title"], given.place or stored["given_place"]
            )
        try:
            source = {
                "address": address,
                "digest": digest_of(path, options),
                "given_title": given.title,
                "given_place": given.place,
                "reader": reading.VERSION,
            }
            if stored and source.items() <= stored.items() and day in (None, stored["date"]):
                return _addition(name, "unchanged", stored)
            contents = contents_of(path, options, given)
        except InputError as error:
            return Addition(name=name, status="failed", problems=(str(error),))
        checks = self._fact_checks
        records: dict[Table, list[Record]] = {
            self._passages: passage_records(contents.sentences, contents.title),
            checks: [(*map(check.get, checks.columns), None) for check in contents.fact_checks],
        }
        source |= {
            "name": name,
            "title": contents.title,
            "date": day or (stored and stored["date"]) or _date_in(sent_as or path.name),
            "added": datetime.now(UTC).isoformat(timespec="seconds"),
            "problems": json.dumps([text.replace(str(path), name) for text in contents.problems]),
            "series": len(contents.series),
            **{table.name: len(rows) for table, rows in records.items()},
        }
        ready = {table: self._indexed(table, rows, source) for table, rows in records.items()}
        with self._storage.writing() as connection:
            self._rebuilder.refuse_if_overtaken(connection)
            # Another writer may have stored or removed the file since it was looked up.
            earlier = _stored(connection, address)
            number = earlier["id"] if earlier else _write(connection, source)
            sentences.replace(connection, number, contents.sentences)
            series.replace(connection, number, address, contents.series)
            for table, rows in records.items():
                table.replace(connection, number, rows, ready[table])
            if earlier:  # Last, since its old title is part of the records that it had.
                _write(connection, source | {"id": number})
        return _addition(name, "updated" if stored else "added", source)

    def remove(self, connection: Connection, address: str) -> bool:
        """Whether there was a source at exactly this address."""
        if stored := _stored(connection, address):
            sentences.replace(connection, stored["id"], ())
            series.replace(connection, stored["id"], address, ())
            for table in (self._passages, self._fact_checks):
                table.replace(connection, stored["id"], (), {})
            connection.execute("DELETE FROM sources WHERE id = ?", (stored["id"],))
        return stored is not None

    def _indexed(
        self, table: Table, records: list[Record], source: dict[str, Any]
    ) -> dict[Record, Indexed]:
        """Only text that is new to the source, and is in no copy of the file, is embedded."""
        a_copy = "source = (SELECT id FROM sources WHERE digest = ?)"
        with self._storage.reading() as connection:
            stored = table.stored_vectors(connection, "address = ?", source["address"])
            known = stored | table.stored_vectors(connection, a_copy, source["digest"])
        return table.indexed((record for record in records if record not in stored), known)


def address_of(path: str | Path) -> str:
    """A file is the same source by whatever path it is reached."""
    return str(Path(path).resolve()).encode(errors="backslashreplace").decode()


def _stored(connection: Connection, address: str) -> dict[str, Any] | None:
    row = connection.execute("SELECT * FROM sources WHERE address = ?", (address,)).fetchone()
    return dict(row) if row else None


def _write(connection: Connection, source: dict[str, Any]) -> int:
    statement = f"REPLACE INTO sources ({', '.join(source)}) VALUES (:{', :'.join(source)})"
    return connection.execute(statement, source).lastrowid or 0


def _addition(
    name: str, status: Literal["added", "updated", "unchanged"], source: dict[str, Any]
) -> Addition:
    return Addition(
        name=name,
        status=status,
        passages=source["passages"],
        fact_checks=source["fact_checks"],
        series=source["series"],
        problems=tuple(json.loads(source["problems"])),
    )


def _date_in(file_name: str) -> str | None:
    for year, _, month, day in _DATE.findall(file_name):
        with suppress(ValueError):
            return date(int(year), int(month), int(day)).isoformat()
    return None
