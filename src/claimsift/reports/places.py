"""Saying where something was said or written."""

import re
from pathlib import PurePath
from urllib.parse import urlsplit

from claimsift.fetching.addresses import site_name
from claimsift.records.evidence import FactCheck, Passage, Repeat


def clock(seconds: float | None) -> str | None:
    if seconds is None:
        return None
    minutes, second = divmod(int(seconds), 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour}:{minute:02}:{second:02}" if hour else f"{minute}:{second:02}"


def is_web_address(url: str | None) -> bool:
    """Nothing else is made a link."""
    try:
        return bool(url and re.fullmatch(r"https?://\S+", url, re.I) and urlsplit(url).hostname)
    except ValueError:
        return False


def file_name(path: str) -> str:
    """A report is passed on, so it does not show the folders of its author's computer."""
    return path if is_web_address(path) else PurePath(path).name


def linked_site(check: FactCheck) -> str | None:
    """Return its link's host, since anybody can put any publisher's name in a feed."""
    site = site_name(check.url) if is_web_address(check.url) else None
    return site if site != check.publisher else None


def without_folders(message: str) -> str:
    """For a message that begins with the path of the file it is about."""
    path, separator, rest = message.partition(": ")
    return file_name(path) + separator + rest


def place_of(item: Passage | Repeat, page_word: str = "page") -> list[str]:
    page = f"{page_word} {item.page}" if isinstance(item, Passage) and item.page else None
    # What was fetched goes by a title or an address, whose slashes part no folders.
    fetched = isinstance(item, Passage) and item.fetched
    parts = (
        item.source if fetched else file_name(item.source),
        item.date,
        page,
        item.speaker,
        clock(item.start),
    )
    return [part for part in parts if part]
