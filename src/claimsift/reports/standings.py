"""A list's subjects, and why a sentence has its place in it."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from claimsift.languages import wording
from claimsift.records.claims import EarlierCheck


class _HasSubject(Protocol):
    @property
    def subject(self) -> str | None: ...


def by_subject[Listed: _HasSubject](
    listed: Iterable[Listed], followed: Sequence[str] = (), language: str = "en"
) -> dict[str, list[Listed]]:
    """Return them under headings: the followed subjects, the others by their best, and the rest."""
    groups: dict[str | None, list[Listed]] = {name: [] for name in followed}
    for each in listed:
        groups.setdefault(each.subject, []).append(each)
    groups[None] = groups.pop(None, [])
    say, headed = wording(language), dict[str, list[Listed]]()
    for name, group in groups.items():
        if group:
            heading = say["subjects"].get(name, name) or say["no_subject"]
            headed.setdefault(heading, []).extend(group)
    return headed


def raised(check: EarlierCheck | None, language: str = "en") -> str:
    if not check:
        return ""
    origin = ", ".join(filter(None, (check.speaker, check.publisher, check.date)))
    return f"{wording(language)['raised']} {check.claim}" + f" ({origin})" * bool(origin)
