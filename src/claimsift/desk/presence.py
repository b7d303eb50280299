"""Who has which claim open. It is of the moment, so none of it is stored."""

import time

from claimsift.newsroom import limits
from claimsift.newsroom.records import Viewer
from claimsift.newsroom.refusals import Busy


class Presence:
    """For the event loop's thread alone."""

    def __init__(self) -> None:
        self._windows: dict[tuple[str | None, str], tuple[Viewer, float]] = {}

    def arrive(self, viewer: Viewer) -> None:
        key = viewer.by, viewer.window
        if key not in self._windows and len(self.viewers()) >= limits.WINDOWS_AT_ONCE:
            raise Busy("windows open")
        self._windows[key] = viewer, time.monotonic() + limits.PRESENCE_SECONDS

    def leave(self, by: str | None, window: str) -> None:
        self._windows.pop((by, window), None)

    def viewers(self) -> tuple[Viewer, ...]:
        moment = time.monotonic()
        self._windows = {key: held for key, held in self._windows.items() if held[1] > moment}
        return tuple(viewer for viewer, _ in self._windows.values())
