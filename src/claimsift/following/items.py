"""The lists, pages and files that one followed thing leads to, and which of them are due."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields, replace
from datetime import UTC, datetime, timedelta
from typing import Literal

from claimsift import messages
from claimsift.fetching.copies import Validators
from claimsift.fingerprints import fingerprint
from claimsift.library.storage import Storage
from claimsift.messages import coded

TRIES, RETRIES = 3, 20
"""Of the items that have failed so many times, an update tries so many again."""
ROOT = ""
"""The parent of what no list leads to."""


@dataclass(frozen=True, kw_only=True)
class Item:
    key: str
    """What its list knows it by, which for a podcast outlasts the address."""
    address: str
    mark: str | None = None
    """For speech, what tells it from other items of the same key, and outlasts its address."""
    is_list: bool = False
    stamp: str | None = None
    """Changes when the list says that the item has."""
    name: str | None = None
    url: str | None = None
    """The page to link to, if that is not the address."""
    title: str | None = None
    date: str | None = None
    """What orders it: in a sitemap, that may be the day of its last correction."""
    published: str | None = None
    body: str | None = None
    """The XML of an item that has no page of its own."""
    is_recording: bool = False


@dataclass(frozen=True, kw_only=True)
class Known(Item):
    standing: Literal["listed", "dropped", "unlisted"]
    """A dropped one has left its list, and has not yet been looked for at its own address."""
    due: bool
    failures: int
    error: str | None
    """As `messages.to_json` wrote it."""
    taken: str | None
    etag: str | None
    modified: str | None
    size: int | None
    ends_line: bool | None

    @property
    def error_code(self) -> str | None:
        return coded(messages.from_json(self.error)[0]).code if self.error else None

    @property
    def validators(self) -> Validators:
        return Validators(self.etag, self.modified)


_LISTED = [each.name for each in fields(Item)]
_NOTE = f"""
INSERT INTO followed_items (followed, parent, {", ".join(_LISTED)})
VALUES (:followed, :parent, :{", :".join(_LISTED)})
ON CONFLICT DO UPDATE SET
    parent = :parent, standing = 'listed', stamp = :stamp, title = :title, date = :date,
    published = :published, body = :body, mark = :mark,
    address = iif(taken IS NULL AND NOT own, :address, address),
    due = due OR (stamp IS NOT :stamp AND (:mark IS NULL OR mark IS NOT NULL)),
    failures = failures * (stamp IS :stamp),
    etag = iif(stamp IS :stamp, etag, NULL), modified = iif(stamp IS :stamp, modified, NULL)
WHERE (parent, standing, stamp, mark) IS NOT (:parent, 'listed', :stamp, :mark)
"""
_NEWEST_FIRST = "date DESC, rowid"
_SUBLISTS = "is_list AND parent != '' AND standing = 'listed'"
_SOURCE = "SELECT 1 FROM sources WHERE sources.address = followed_items.address"
_OTHERS = """SELECT 1 FROM followed_items AS other WHERE other.address = followed_items.address
    AND other.rowid != followed_items.rowid AND other.own"""


def now(later: float = 0) -> str:
    return (datetime.now(UTC) + timedelta(seconds=later)).isoformat(timespec="seconds")


class Items:
    """Every change is committed at once, so that an update goes on where it was stopped."""

    def __init__(self, storage: Storage, followed: int) -> None:
        self._storage, self._followed = storage, followed

    def note(self, parent: str, listed: Sequence[Item], *, rolls: bool = False) -> None:
        """What a list holds now. One that `rolls` loses its oldest as a matter of course."""
        listed = self._keyed(listed)
        keys = {item.key for item in listed}
        oldest = min((item.date or "9" for item in listed), default="9")
        mine = {"followed": self._followed, "parent": parent}
        left = [
            (
                "unlisted" if rolls and (item.date or "") <= oldest else "dropped",
                self._followed,
                item.key,
            )
            for item in self._select("parent = ? AND standing = 'listed'", parent)
            if item.key not in keys
        ]
        leave = "UPDATE followed_items SET standing = ? WHERE followed = ? AND standing = 'listed'"
        with self._storage.writing() as connection:
            connection.executemany(_NOTE, (asdict(item) | mine for item in listed))
            connection.executemany(f"{leave} AND key = ?", left)
            connection.executemany(f"{leave} AND parent = ?", left)

    def at(self, key: str) -> Known:
        return self._select("key = ?", key)[0]

    def lists_due(self) -> list[Known]:
        """The undated may have changed at any time, and the newest again on the same day."""
        lists = self._select(f"{_SUBLISTS} ORDER BY NOT due, tried, {_NEWEST_FIRST}")
        newest = max((item.date or "" for item in lists), default="")
        return [item for item in lists if item.due or item.date in (None, newest)]

    def due(self, *, oldest_first: bool = False, resting: bool = False) -> list[Known]:
        """Return them in the order to try. With `resting`, each failure makes for a longer rest."""
        order = "date, rowid DESC" if oldest_first else _NEWEST_FIRST
        minutes = f"min(1 << min(failures - {TRIES}, 11), 24 * 60)"
        rested = f"(julianday() - julianday(tried)) * 24 * 60 >= {minutes}"
        stubborn = f"NOT is_list AND due AND failures >= {TRIES} AND (NOT ? OR {rested})"
        return [
            *self._select(f"NOT is_list AND due AND failures < {TRIES} ORDER BY failures, {order}"),
            *self._select(f"{stubborn} ORDER BY tried LIMIT ?", resting, RETRIES),
        ]

    def dropped(self, most: int = -1) -> list[Known]:
        """Those that a source may have come from."""
        dropped = "NOT is_list AND standing = 'dropped' AND (taken IS NOT NULL OR due)"
        return self._select(f"{dropped} ORDER BY tried LIMIT ?", most)

    def fact_checks_not_tried_since(self, time: str, most: int) -> list[Known]:
        return self._not_tried_since(time, most, f"EXISTS ({_SOURCE} AND fact_checks)")

    def stubs_not_tried_since(self, time: str, most: int) -> list[Known]:
        """Return the pages that gave a single passage, as a notice in an article's place would."""
        stubs = f"EXISTS ({_SOURCE} AND passages = 1) AND standing = 'listed'"
        return self._not_tried_since(time, most, stubs)

    def records_from(self, item: Item) -> int | None:
        """The fact-checks and series of the source at its address, or None if there is none."""
        counts = "SELECT sum(fact_checks + series) FROM sources WHERE address = ?"
        with self._storage.reading() as connection:
            records: int | None = connection.execute(counts, (item.address,)).fetchone()[0]
        return records

    def keep_newest(self, pages: int, recordings: int) -> None:
        """Pass over all the others for good."""
        for is_recording, most in enumerate((pages, recordings)):
            self._write(
                f"""UPDATE followed_items SET due = 0 WHERE tried IS NULL AND rowid IN (
                    SELECT rowid FROM followed_items WHERE followed = ? AND NOT is_list
                    AND is_recording = ? ORDER BY {_NEWEST_FIRST} LIMIT -1 OFFSET ?
                )""",
                *(self._followed, is_recording, most),
            )

    def pass_over_older_than_taken(self) -> None:
        """A large index reveals its archive over several updates."""
        self._write(
            """UPDATE followed_items SET due = 0 WHERE followed = ?1 AND due AND NOT is_list
            AND tried IS NULL AND date < (
                SELECT min(date) FROM followed_items WHERE followed = ?1 AND taken IS NOT NULL
            )""",
            self._followed,
        )

    def begin(self, item: Item, *, as_source: bool) -> None:
        """It counts as a failure until it is settled, so that one that crashes is tried last."""
        own = f"own OR (? AND (NOT EXISTS ({_SOURCE}) OR EXISTS ({_OTHERS})))"
        self._set(item, f"failures = failures + 1, tried = ?, own = {own}", now(), as_source)

    def settle(self, item: Item, **learnt: object) -> None:
        """Nothing more is to be done for it until it changes."""
        values = {"due": 0, "failures": 0, "error": None, **learnt}
        standing = "standing = replace(standing, 'dropped', 'unlisted')"
        self._set(item, f"{' = ?, '.join(values)} = ?, {standing}", *values.values())

    def note_failure(self, item: Item, error: str) -> None:
        self._set(item, "error = ?", messages.to_json([error]))

    def ask_afresh(self, *, again: bool) -> None:
        """Forget what would pass the next copy over or refuse it. `again` retakes every item."""
        self._write(
            "UPDATE followed_items SET etag = NULL, modified = NULL, size = NULL, due = due OR ? "
            "WHERE followed = ? AND (parent = '' OR (? AND tried IS NOT NULL))",
            *(again, self._followed, again),
        )

    def own_addresses(self, item: Item | None = None) -> list[str]:
        """Of the sources that were not there before, and that nothing else followed leads to."""
        others = _OTHERS if item else f"{_OTHERS} AND other.followed != followed_items.followed"
        own = f"own AND NOT EXISTS ({others})"
        found = self._select(f"key = ? AND {own}", item.key) if item else self._select(own)
        return [each.address for each in found]

    def forget(self, item: Item) -> None:
        where = "followed = ? AND key = ?"
        self._write(f"DELETE FROM followed_items WHERE {where}", self._followed, item.key)

    def _keyed(self, listed: Sequence[Item]) -> list[Item]:
        """Give each marked item the key that it had before, or one that no other item has."""
        if not any(item.mark for item in listed):
            return list(listed)
        keys = {item.mark: item.key for item in self._select("mark IS NOT NULL")}
        taken = set(keys.values())
        for item in (item for item in listed if item.mark and item.mark not in keys):
            keys[item.mark] = key = (
                f"{item.key}#{fingerprint(item.mark)}" if item.key in taken else item.key
            )
            taken.add(key)
        return [replace(item, key=keys.get(item.mark, item.key)) for item in listed]

    def _not_tried_since(self, time: str, most: int, which: str) -> list[Known]:
        stale = f"NOT due AND tried < ? AND body IS NULL AND {which}"
        return self._select(f"{stale} ORDER BY tried LIMIT ?", time, most)

    def _select(self, where: str, *values: object) -> list[Known]:
        columns = ", ".join(each.name for each in fields(Known))
        query = f"SELECT {columns} FROM followed_items WHERE followed = ? AND {where}"
        with self._storage.reading() as connection:
            return [Known(**row) for row in connection.execute(query, (self._followed, *values))]

    def _set(self, item: Item, changes: str, *values: object) -> None:
        statement = f"UPDATE followed_items SET {changes} WHERE followed = ? AND key = ?"
        self._write(statement, *values, self._followed, item.key)

    def _write(self, statement: str, *values: object) -> None:
        with self._storage.writing() as connection:
            connection.execute(statement, values)
