"""The list of what a library follows, with how each one's last update went."""

from typing import NamedTuple

from claimsift import messages
from claimsift.following.items import now
from claimsift.following.settings import Settings
from claimsift.library.storage import Storage
from claimsift.records.following import Followed, Kind

PROBLEMS_KEPT = 20
_ALL = """
SELECT followed.*, count(taken) AS items,
    coalesce(sum(due AND (parent != '' OR kind IS 'folder')), 0) AS waiting,
    count(item.error) AS unread,
    json_group_array(json_extract(item.error, '$[0]'))
        FILTER (WHERE item.error IS NOT NULL) AS causes,
    coalesce(sum(passages), 0) AS passages, coalesce(sum(fact_checks), 0) AS fact_checks,
    coalesce(sum(series), 0) AS series
FROM followed
LEFT JOIN followed_items AS item ON item.followed = followed.id AND NOT is_list
    AND (taken IS NOT NULL OR due)
LEFT JOIN sources ON sources.address = item.address AND taken IS NOT NULL
WHERE coalesce(followed.name = ?, 1) GROUP BY followed.id ORDER BY followed.id
"""


class Entry(NamedTuple):
    followed: Followed
    settings: Settings
    not_before: str | None
    """Until when its server asked to be left alone."""


class Register:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    def entries(self, name: str | None = None) -> list[Entry]:
        with self._storage.reading() as connection:
            rows = [dict(row) for row in connection.execute(_ALL, (name,))]
        entries = []
        for row in rows:
            settings, not_before = Settings.of_json(row.pop("settings")), row.pop("not_before")
            causes = messages.from_json(row.pop("causes"))
            problems = dict.fromkeys([*messages.from_json(row.pop("problems")), *causes])
            followed = Followed(
                problems=tuple(problems)[:PROBLEMS_KEPT],
                error=next(iter(messages.from_json(row.pop("error") or "[]")), None),
                speech=settings.speech,
                guarded=settings.guarded,
                languages=settings.languages,
                publishers=settings.publishers,
                **row,
            )
            entries.append(Entry(followed, settings, not_before))
        return entries

    def add(self, name: str, kind: Kind | None, title: str | None, settings: Settings) -> None:
        """One that is there already is left as it is."""
        with self._storage.writing() as connection:
            connection.execute(
                "INSERT OR IGNORE INTO followed (name, kind, title, settings, added) "
                "VALUES (?, ?, ?, ?, ?)",
                (name, kind, title, settings.as_json(), now()),
            )

    def change(self, followed: int, **values: str | None) -> None:
        statement = f"UPDATE followed SET {' = ?, '.join(values)} = ? WHERE id = ?"
        with self._storage.writing() as connection:
            connection.execute(statement, (*values.values(), followed))

    def remove(self, followed: int) -> None:
        with self._storage.writing() as connection:
            connection.execute("DELETE FROM followed_items WHERE followed = ?", (followed,))
            connection.execute("DELETE FROM followed WHERE id = ?", (followed,))
