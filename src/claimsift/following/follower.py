"""Following, unfollowing and updating, for every way in."""

import builtins
import logging
import os
from collections.abc import Iterable
from dataclasses import replace

from claimsift import messages
from claimsift.errors import ClaimsiftError, InputError
from claimsift.fetching import without_secrets
from claimsift.fetching.failures import TooSoon
from claimsift.following import targets
from claimsift.following.items import Items, now
from claimsift.following.locks import UpdateLock
from claimsift.following.register import PROBLEMS_KEPT, Entry, Register
from claimsift.following.settings import Settings, tidied
from claimsift.following.taking import Receiver, Round
from claimsift.library.collection import Collection, PathLike
from claimsift.messages import Message
from claimsift.reading.options import DEFAULTS, ReadOptions
from claimsift.reading.statistics import NOTHING_GIVEN, Given
from claimsift.records.following import Followed, Kind, Update

PAGES = 200
"""How many pages one update of a feed or sitemap fetches unless it is told otherwise."""
HOUR = 3600
RETRY_SECONDS, LONGEST_REST = HOUR / 4, 24 * HOUR
_LEAST_SECONDS: dict[Kind | None, int] = {"statistics": 24 * HOUR, "google": 6 * HOUR}
"""Between scheduled updates of what takes many requests to find no change."""
_TITLES: dict[Kind | None, str] = {"fact-checks": "Data Commons", "statistics": "World Bank"}

log = logging.getLogger(__name__)


class Follower:
    """Without a `receiver`, what is followed as speech is not updated."""

    def __init__(self, collection: Collection, receiver: Receiver | None = None) -> None:
        self._collection, self._receiver = collection, receiver
        self._storage = collection.storage
        self._register = Register(self._storage)

    def follow(
        self,
        target: PathLike,
        *,
        speech: bool = False,
        languages: Iterable[str] = (),
        publishers: Iterable[str] = (),
        given: Given = NOTHING_GIVEN,
        options: ReadOptions = DEFAULTS,
        guarded: bool = False,
    ) -> Followed:
        """Nothing is fetched before `update`. Following it again replaces its settings."""
        name, kind = targets.identified(target)
        settings = Settings(
            speech=speech,
            guarded=guarded and kind not in targets.SERVICES,
            languages=tidied(languages),
            publishers=tidied(publishers),
            given=given,
            options=options,
        )
        targets.refuse_if_unfit(target, kind, settings)
        self._register.add(name, kind, _TITLES.get(kind), settings)
        followed, earlier, _ = self._entry(name)
        if earlier.speech != speech:
            role = "speech" if earlier.speech else "sources"
            raise InputError(Message("followed_otherwise", name=name, role=role))
        if followed.checked or earlier != settings:
            with UpdateLock(self._storage, followed.id).demanded(name):
                again = not speech and replace(earlier, guarded=settings.guarded) != settings
                Items(self._storage, followed.id).ask_afresh(again=again)
                self._register.change(followed.id, settings=settings.as_json())
        return self._entry(name).followed

    def list(self) -> builtins.list[Followed]:
        return [entry.followed for entry in self._register.entries()]

    def unfollow(self, name: PathLike, *, keep: bool = False) -> Followed:
        """The sources that only it brought go too, unless they are to be kept. Transcripts stay."""
        followed = self._entry(name).followed
        with UpdateLock(self._storage, followed.id).demanded(followed.name):
            if not keep:
                self._collection.remove(Items(self._storage, followed.id).own_addresses())
            self._register.remove(followed.id)
        return followed

    def due(self, seconds: float) -> builtins.list[str]:
        """The names of those that a schedule with this interval would update now."""

        def interval(followed: Followed) -> float:
            usual = max(seconds, _LEAST_SECONDS.get(followed.kind, 0))
            return min(usual, RETRY_SECONDS) if followed.error else usual

        return [
            followed.name
            for followed, _, not_before in self._register.entries()
            if (followed.checked or "") <= now(-interval(followed)) and (not_before or "") <= now()
        ]

    def update(
        self, names: Iterable[PathLike] = (), limit: int | None = None, *, scheduled: bool = False
    ) -> builtins.list[Update]:
        """All of them if none is named. One that fails does not stop the others."""
        entries = [self._entry(name) for name in names] or self._register.entries()
        listening = self._receiver is not None
        chosen = [each.followed for each in entries if listening or not each.settings.speech]
        updates = []
        for followed in chosen:
            turn = UpdateLock(self._storage, followed.id)
            with turn.if_free() as free:
                # It may have been updated or unfollowed since it was listed.
                for entry in self._register.entries(followed.name):
                    if free and entry.followed.id == followed.id:
                        updates.append(self._update(entry, turn, limit or PAGES, scheduled))
                    else:
                        updates.append(Update(name=followed.name, status="busy"))
        return updates

    def _update(self, entry: Entry, turn: UpdateLock, limit: int, scheduled: bool) -> Update:
        followed, rest = entry.followed, entry.not_before
        update = Round(
            collection=self._collection,
            register=self._register,
            items=Items(self._storage, followed.id),
            turn=turn,
            followed=followed,
            settings=entry.settings,
            receiver=self._receiver,
            limit=limit,
            scheduled=scheduled,
        )
        error = None
        try:
            if rest and rest > now():
                raise InputError(Message("resting", name=followed.name, until=rest))
            _run(update)
        except (InputError, OSError) as failure:
            error = without_secrets(str(failure))
            if isinstance(failure, TooSoon) and failure.seconds:
                rest = now(min(failure.seconds, LONGEST_REST))
        except ClaimsiftError:
            raise
        except Exception as failure:
            log.debug("Updating %s failed", followed.name, exc_info=True)
            error = Message(
                "update_failed", name=without_secrets(followed.name), error=repr(failure)
            )
        problems = [
            each for each in dict.fromkeys(map(without_secrets, update.problems)) if each != error
        ]
        self._register.change(
            followed.id,
            checked=(time := now()),
            succeeded=followed.succeeded if error else time,
            error=error and messages.to_json([error]),
            problems=messages.to_json(problems[:PROBLEMS_KEPT]),
            not_before=rest,
        )
        counts, after = update.counts, self._entry(followed.name).followed
        changed = counts["added"] + counts["updated"] + counts["removed"]
        return Update(
            name=followed.name,
            status="failed" if error else "updated" if changed else "unchanged",
            added=counts["added"],
            changed=counts["updated"],
            removed=counts["removed"],
            waiting=after.waiting,
            unread=after.unread,
            passages=after.passages,
            fact_checks=after.fact_checks,
            series=after.series,
            error=after.error,
            problems=tuple(problems),
        )

    def _entry(self, name: PathLike) -> Entry:
        exact = self._register.entries(name) if isinstance(name, str) and name.isprintable() else []
        if found := exact or self._register.entries(targets.identified(name)[0]):
            return found[0]
        raise InputError(Message("not_followed", name=os.fspath(name)))


def _run(update: Round) -> None:
    """The HTTP client loads only now, so that listing and the desk's start stay quick."""
    from claimsift.fetching.robots import Robot
    from claimsift.following import addresses, folders, google, starters

    match update.followed.kind:
        case "folder":
            return folders.update_folder(update)
        case "google":
            return google.update_publisher(update)
        case "fact-checks":
            run = starters.update_fact_checks
        case "statistics":
            run = starters.update_statistics
        case _:
            run = addresses.update_address
    passing = starters.WORLD_BANK_OUTAGES if update.followed.kind == "statistics" else ()
    with Robot(guarded=update.settings.guarded, passing=passing) as robot:
        run(update, robot)
