"""Keeping what a desk follows up to date: on a schedule, and when somebody asks."""

import threading
from dataclasses import dataclass
from typing import Any, Literal

from claimsift.following import Follower
from claimsift.messages import Coded, Message, coded
from claimsift.newsroom.refusals import Forbidden, Missing
from claimsift.records.following import Followed

FOLDER_SECONDS = 60

State = Literal["idle", "waiting", "updating", "not allowed"]


@dataclass(frozen=True, kw_only=True)
class Watched(Followed):
    state: State
    coded_error: Coded | None
    coded_problems: tuple[Coded, ...]


class Updater:
    """`follower` answers the page. The updates run on another, which `advance` is given."""

    def __init__(self, follower: Follower, minutes: float, allow_fetch: bool) -> None:
        self._follower, self.minutes, self._allow_fetch = follower, minutes, allow_fetch
        self._asked: dict[str, None] = {}
        self._updating: str | None = None
        self._lock = threading.Lock()

    def all(self) -> list[Watched]:
        # The states first: an update that ends meanwhile must not look idle with its old result.
        with self._lock:
            states: dict[str | None, State] = dict.fromkeys(self._asked, "waiting")
            states[self._updating] = "updating"
        return [
            Watched(
                **vars(each),
                state=states.get(each.name, "idle") if self._may_fetch(each) else "not allowed",
                coded_error=coded(each.error) if each.error else None,
                coded_problems=tuple(map(coded, each.problems)),
            )
            for each in self._follower.list()
        ]

    def one(self, number: int) -> Watched:
        for each in self.all():
            if each.id == number:
                return each
        raise Missing(Message("no_such_followed"))

    def follow(self, target: str, **settings: Any) -> Watched:
        followed = self._follower.follow(target, **settings)
        self.ask(followed)
        return self.one(followed.id)

    def unfollow(self, number: int, keep: bool) -> None:
        self._follower.unfollow(self.one(number).name, keep=keep)

    def ask(self, followed: Followed) -> None:
        if not self._may_fetch(followed):
            refuse_to_fetch()
        with self._lock:
            self._asked[followed.name] = None

    def advance(self, working: Follower) -> bool:
        """Update one thing, if any is asked for or due."""
        with self._lock:
            asked = list(self._asked)
        followed = {each.name: each for each in working.list() if self._may_fetch(each)}
        for name in asked or self._due(working, followed):
            with self._lock:
                self._asked.pop(name, None)
                self._updating = name
            try:
                updates = working.update([name], scheduled=not asked) if name in followed else []
                if any(each.status != "busy" for each in updates):
                    return True
            finally:
                self._updating = None
        return False

    def _may_fetch(self, followed: Followed) -> bool:
        return self._allow_fetch or not followed.guarded

    def _due(self, follower: Follower, followed: dict[str, Followed]) -> list[str]:
        """Those that have waited longest first, so that a slow one cannot keep another out."""
        if not (followed and self.minutes):
            return []
        usual, soon = follower.due(self.minutes * 60), follower.due(FOLDER_SECONDS)
        return [
            each.name
            for each in sorted(followed.values(), key=lambda each: each.checked or "")
            if each.name in usual or (each.name in soon and each.kind == "folder")
        ]


def refuse_to_fetch() -> None:
    raise Forbidden(Message("fetching_not_allowed"))
