"""One update of one followed thing: what becomes of each file that it finds."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from claimsift import progress
from claimsift.errors import InputError
from claimsift.fetching import Copy, without_secrets
from claimsift.following.items import Items, Known, now
from claimsift.following.locks import UpdateLock
from claimsift.following.register import Register
from claimsift.following.settings import Settings, Wanted
from claimsift.library.collection import Collection
from claimsift.library.contents import ANYTHING, Expected, Holding
from claimsift.library.origins import Origin
from claimsift.messages import Message
from claimsift.reading import ReadOptions, as_sent
from claimsift.reading.kinds import TABLE_SUFFIXES
from claimsift.reading.soft_errors import least_after
from claimsift.reading.statistics import Given
from claimsift.records.following import Followed, Speech

Receiver = Callable[[Speech], object]
"""Returning takes the item. An InputError says that it cannot be read."""

LOOKS = 3
"""A page that its list calls changed is believed once it has lacked what it had so many times."""
_LACKING = ("holds_something_else", "much_less_than_before", "seems_cut_short")
_TEXT_SUFFIXES = {*TABLE_SUFFIXES, ".txt"}


@dataclass(kw_only=True)
class Round:
    collection: Collection
    register: Register
    items: Items
    turn: UpdateLock
    followed: Followed
    settings: Settings
    receiver: Receiver | None
    limit: int
    """How many pages may be fetched."""
    scheduled: bool = False
    """Nobody asked for it, so items that keep failing are given a rest."""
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
        self._take(item, path, Origin.of_file(path), self.settings.options, ANYTHING)
        self.items.settle(item, taken=now())

    def take_copy(
        self, item: Known, copy: Copy, holding: Holding | None = None, *, doubtful: bool = False
    ) -> None:
        """Raise InputError, with nothing changed, if it is not what its address gave before.

        A `doubtful` copy may lose no record at all.
        """
        ending, held = _last_character(copy.path), self.collection.holding(item.address)
        # Following it again forgets the size, and so accepts whatever it has now.
        may_shrink = item.size is None
        lacked_before = item.failures + 1 >= LOOKS and item.error_code in _LACKING
        if self.followed.kind in ("feed", "sitemap") and item.due and lacked_before:
            held, may_shrink = None, True
        # A table has no closing mark, so it still reads when its publisher wrote only a part.
        is_open = copy.path.suffix in _TEXT_SUFFIXES and ending not in b"\n}]>"
        if held and not may_shrink and item.ends_line and is_open:
            raise InputError(Message("seems_cut_short", name=copy.name))
        before = 0 if may_shrink else self.collection.size_of(item.address)
        expected = Expected(
            held or holding,
            fetched=not item.body,
            least=before if doubtful else least_after(before),
        )
        origin = Origin.of_copy(
            item.address, item.name or item.address, item.url or copy.url, copy.fetched
        )
        try:
            self._take(
                item, copy.path, origin, as_sent(self.settings.options, copy), expected, may_shrink
            )
        except InputError as error:
            raise InputError(copy.by_its_address(str(error))) from error
        learnt = {
            "size": copy.path.stat().st_size,
            "ends_line": ending == b"\n",
            **copy.validators._asdict(),
        }
        self.items.settle(item, taken=now(), **learnt)

    def fail(self, item: Known, error: InputError) -> None:
        """The item stays due, and is shown as unread until it has been taken."""
        self.problems.append(without_secrets(str(error)))
        self.items.note_failure(item, self.problems[-1])
        if not item.due and item.failures + 1 >= LOOKS:  # It was read, and only looked at again.
            self.items.settle(item)

    def withdraw(self, item: Known) -> None:
        """A transcript stays, as the words were said all the same."""
        self.counts["removed"] += self.collection.remove(self.items.own_addresses(item))
        self.items.forget(item)

    def _take(
        self,
        item: Known,
        path: Path,
        origin: Origin,
        options: ReadOptions,
        expected: Expected,
        may_shrink: bool = True,
    ) -> None:
        settings = self.settings
        if settings.speech and self.receiver is not None:
            speech = Speech(
                path=path,
                temporary=origin.fetched is not None,
                address=item.address if item.is_recording and item.key == item.mark else item.key,
                name=origin.name,
                url=origin.url,
                title=item.title,
                date=item.published,
                feed=self.followed.name,
                feed_title=self.followed.title,
                place=settings.given.place,
                options=asdict(options),
                may_shrink=may_shrink,
            )
            self.receiver(speech)
            self.counts["updated" if item.taken else "added"] += 1
            return
        # Google says what language each check is in, which is surer than detecting it.
        languages = () if self.followed.kind == "google" else settings.languages
        wanted = Wanted(languages, settings.publishers)
        given = Given(item.title) if self.followed.kind == "statistics" else settings.given
        addition = self.collection.add_copy(
            path, origin, options, item.published, given, expected._replace(keep=wanted or None)
        )
        is_one_of_many = self.followed.kind in ("feed", "sitemap", "folder")
        if addition.status != "failed":
            self.counts[addition.status] += 1
            self.problems += addition.problems if addition.status != "unchanged" else ()
        elif not (is_one_of_many and wanted.refused_all()):
            raise InputError(addition.problems[0])


def _last_character(path: Path) -> bytes:
    """In UTF-16 too. A lone carriage return ends a line as well."""
    with path.open("rb") as file:
        file.seek(max(file.seek(0, os.SEEK_END) - 2, 0))
        return file.read().strip(b"\0").replace(b"\r", b"\n")[-1:]
