"""What a library follows, what an update of it did, and what it hands on as speech."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

Kind = Literal["fact-checks", "statistics", "google", "folder", "feed", "sitemap", "file"]


@dataclass(frozen=True, kw_only=True)
class Followed:
    """Its times are in UTC."""

    id: int
    name: str
    """An address, a folder's path, a starter's name or google:SITE."""
    kind: Kind | None = None
    """None until an address has been fetched."""
    speech: bool = False
    guarded: bool = False
    """Whether a page of the desk gave the address."""
    title: str | None = None
    languages: tuple[str, ...] = ()
    publishers: tuple[str, ...] = ()
    added: str
    checked: str | None = None
    succeeded: str | None = None
    error: str | None = None
    """Why the last update failed."""
    problems: tuple[str, ...] = ()
    """The last update's warnings, and why each of the `unread` failed."""
    items: int = 0
    """Pages and files that were taken."""
    waiting: int = 0
    """Pages and files that were found and are left for a later update."""
    passages: int = 0
    fact_checks: int = 0
    series: int = 0
    unread: int = 0
    """Pages and files that failed at their last try. They are tried again until they are read."""


@dataclass(frozen=True, kw_only=True)
class Update:
    """It counts the pages or files that changed, and then all that is now held from them."""

    name: str
    status: Literal["updated", "unchanged", "failed", "busy"]
    """It is "busy" while another program updates it."""
    added: int = 0
    changed: int = 0
    removed: int = 0
    waiting: int = 0
    passages: int = 0
    fact_checks: int = 0
    series: int = 0
    error: str | None = None
    problems: tuple[str, ...] = ()
    unread: int = 0


@dataclass(frozen=True, kw_only=True)
class Speech:
    """A new item of what is followed as speech."""

    path: Path
    temporary: bool
    """A download is deleted once it has been received. Any other file is the user's own."""
    address: str
    """What it is known by. The same one may be offered twice."""
    name: str
    feed: str
    url: str | None = None
    title: str | None = None
    date: str | None = None
    feed_title: str | None = None
    place: str | None = None
    options: dict[str, str | None] = field(default_factory=dict)
    """The fields of ReadOptions."""
    may_shrink: bool = True
    """Whether a version with much less than the last one is believed."""
