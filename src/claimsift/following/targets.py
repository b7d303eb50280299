"""What can be followed, by the name that a user gives it."""

import os
import re
from pathlib import Path

from claimsift.errors import InputError
from claimsift.fetching import checked_address, is_address
from claimsift.following.settings import Settings
from claimsift.languages.detection import language_name
from claimsift.library.origins import address_of
from claimsift.messages import Message
from claimsift.records.following import Kind

SERVICES = ("fact-checks", "statistics", "google")
_STARTERS: dict[str, Kind] = {"fact-checks": "fact-checks", "statistics": "statistics"}
_GOOGLE = re.compile(r"google:\s*(?:https?://)?(?:www\.)?([\w-]+(?:\.[\w-]+)+)/?", re.IGNORECASE)


def is_starter(target: str) -> bool:
    return target in _STARTERS


def identified(target: str | os.PathLike[str]) -> tuple[str, Kind | None]:
    """The name that it is stored under. Only fetching an address can tell its kind."""
    if isinstance(target, str):
        if target in _STARTERS:
            return target, _STARTERS[target]
        if is_address(target):
            return checked_address(target), None
        if site := _GOOGLE.fullmatch(target):
            return f"google:{site[1].lower()}", "google"
    if not os.fspath(target).strip() or "\0" in os.fspath(target):
        raise InputError("Name an address, a folder, fact-checks or statistics.")
    return address_of(Path(target)), "folder"


def refuse_if_unfit(target: str | os.PathLike[str], kind: Kind | None, settings: Settings) -> None:
    filtered = settings.languages or settings.publishers
    if settings.speech and kind in SERVICES:
        raise InputError(f"{target} is no speech. Only a feed, a sitemap or a folder can be.")
    if filtered and (settings.speech or kind == "statistics"):
        raise InputError(Message("filter_not_for_this", target=target))
    for code in settings.languages:
        if not (re.fullmatch("[a-z]{2,3}", code) if kind == "google" else _is_detected(code)):
            raise InputError(Message("undetected_language", code=code))
    if kind == "google":
        from claimsift.following import google

        google.key()
    elif kind == "folder":
        _refuse_unless_folder(target, settings.guarded)


def _is_detected(code: str) -> bool:
    return language_name(code) != language_name("und")


def _refuse_unless_folder(target: str | os.PathLike[str], guarded: bool) -> None:
    if guarded:
        raise InputError(
            f"{target} is not an address that starts with https://. "
            "A folder is followed from the command line."
        )
    if os.path.isfile(target):  # noqa: PTH113 (Path.is_file can raise)
        raise InputError(f"{target} is a file. Follow its folder, or use `claimsift library add`.")
    if not os.path.isdir(target):  # noqa: PTH112
        raise InputError(
            f"{target}: there is no such folder. Give a folder, an address that starts with "
            "https://, google:SITE (such as google:example.org), fact-checks or statistics."
        )
