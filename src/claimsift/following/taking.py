"""One update of one followed thing: what becomes of each file that it finds."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from claimsift import progress
from claimsift.errors import InputError
from claimsift.fetching import Copy
from claimsift.fetching.failures import Unavailable
from claimsift.following.items import Items, Known, now
from claimsift.following.register import Register
from claimsift.following.settings import Settings, Wanted
from claimsift.following.turns import Turn
from claimsift.library.collection import Collection
from claimsift.library.contents import Holding
from claimsift.library.origins import Origin
from claimsift.messages import Message
from claimsift.reading import ReadOptions, as_sent
from claimsift.reading.kinds import TABLE_SUFFIXES
from claimsift.reading.statistics import Given
from claimsift.records.following import Followed, Speech

Receiver = Callable[[Speech], object]
"""Returning takes the item. An InputError says that it cannot be read."""

TRIES, TRIES_WHILE_UNAVAILABLE = 3, 10
MANY = 100
"""From this many records on, a file does not lose half of them by withdrawals."""


@dataclass(kw_only=True)
class Round:
    collection: Collection
    register: Register
    items: Items
    turn: Turn
    followed: Followed
    settings: Settings
    receiver: Receiver | None
    limit: int
    """How many pages may be fetched."""
    counts: Counter[str] = field(default_factory=Counter)
    problems: list[str] = field(default_factory=list)

    def each(self, items: Sequence[Known]) -> Iterator[Known]:
        with progress.task(f"Updating {self.followed.name}", len(items)) as advance:
            for item in items:
                if self.turn.is_demanded():
                    return
                yield item
                advance(1)

    def begin(self, item: Known) -> None:
        self.items.begin(item, as_source=not (self.settings.speech or item.is_list))

    def take_file(self, item: Known, path: Path) -> None:
        self._take(item, path, Origin.of_file(path), self.settings.options, None)
        self.items.settle(item, taken=now())

    def take_copy(self, item: Known, copy: Copy, holding: Holding | None = None) -> None:
        """Raises InputError, with nothing changed, if it is not what its address gave before."""
        size, ends_line = _shape_of(copy.path)
        ends_whole = ends_line or copy.path.suffix not in TABLE_SUFFIXES
        if _is_cut_short(item, size, ends_whole, self.items.records_from(item) or 0):
            raise InputError(
                Message("seems_cut_short", name=copy.name, size=size, before=item.size)
            )
        # A page that its list calls changed, and that keeps coming without its check, withdrew it.
        is_page = self.followed.kind in ("feed", "sitemap")
        if not (is_page and item.due and item.failures + 1 >= TRIES):
            holding = self.collection.holding(item.address) or holding
        origin = Origin(item.address, item.name or item.address, item.url or copy.url, copy.fetched)
        try:
            self._take(item, copy.path, origin, as_sent(self.settings.options, copy), holding)
        except InputError as error:
            raise InputError(copy.by_its_address(str(error))) from error
        learnt = copy.validators._asdict()
        self.items.settle(item, taken=now(), size=size, ends_line=ends_line, **learnt)

    def fail(self, item: Known, error: InputError) -> None:
        """One that keeps failing is left until its list says that it has changed."""
        self.problems.append(str(error))
        tries = TRIES_WHILE_UNAVAILABLE if isinstance(error, Unavailable) else TRIES
        if item.failures + 1 >= tries:
            self.items.settle(item)

    def withdraw(self, item: Known) -> None:
        """A transcript stays, as the words were said all the same."""
        self.counts["removed"] += self.collection.remove(self.items.own_addresses(item))
        self.items.forget(item)

    def _take(
        self, item: Known, path: Path, origin: Origin, options: ReadOptions, holding: Holding | None
    ) -> None:
        settings = self.settings
        if settings.speech and self.receiver is not None:
            speech = Speech(
                path=path,
                temporary=origin.fetched is not None,
                address=origin.address,
                name=origin.name,
                url=origin.url,
                title=item.title,
                date=item.published,
                feed=self.followed.name,
                feed_title=self.followed.title,
                place=settings.given.place,
                options=asdict(options),
            )
            self.receiver(speech)
            self.counts["updated" if item.taken else "added"] += 1
            return
        # Google says what language each check is in, which is surer than detecting it.
        languages = () if self.followed.kind == "google" else settings.languages
        wanted = Wanted(languages, settings.publishers)
        given = Given(item.title) if self.followed.kind == "statistics" else settings.given
        addition = self.collection.add_copy(
            path, origin, options, item.published, given, holding=holding, keep=wanted or None
        )
        is_one_of_many = self.followed.kind in ("feed", "sitemap", "folder")
        if addition.status != "failed":
            self.counts[addition.status] += 1
            self.problems += addition.problems if addition.status != "unchanged" else ()
        elif not (is_one_of_many and wanted.refused_all()):
            raise InputError(addition.problems[0])


def _shape_of(path: Path) -> tuple[int, bool]:
    with path.open("rb") as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(max(size - 2, 0))
        return size, b"\n" in file.read()


def _is_cut_short(item: Known, size: int, ends_whole: bool, records: int) -> bool:
    """A table has no closing mark, so it still reads when its publisher wrote only a part."""
    if item.size is None or size >= item.size:
        return False
    return (records >= MANY and size < item.size / 2) or bool(item.ends_line and not ends_whole)
