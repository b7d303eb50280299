"""Narrowing a ranking to some modes, kinds or subjects."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self, get_args

from claimsift.checking import comparing, subjects
from claimsift.checking.context import in_context
from claimsift.claims.reader import Reader
from claimsift.errors import InputError
from claimsift.records.assertions import Assertion, Kind, Mode
from claimsift.records.claims import RankedSentence
from claimsift.records.documents import Document
from claimsift.records.subjects import Subject

READ_AT_ONCE = 64
Choices = str | Iterable[str] | None
"""One, several or any."""


@dataclass(frozen=True)
class Wanted:
    modes: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    subjects: tuple[str, ...] = ()
    with_subjects: bool = False
    """Whether sentences get their subjects even if any will do."""

    @classmethod
    def asked(
        cls, mode: Choices, kind: Choices, subject: Choices, with_subjects: bool = False
    ) -> Self:
        modes, kinds, named = (
            (each,) if isinstance(each, str) else tuple(each or ())
            for each in (mode, kind, subject)
        )
        for what, given, known in (("mode", modes, Mode), ("kind", kinds, Kind)):
            if unknown := sorted({*given} - {*get_args(known)}):
                choices = ", ".join(get_args(known))
                raise InputError(f"There is no {what} '{unknown[0]}'. Give {choices}.")
        subjects.parsed(named)
        return cls(modes, kinds, named, with_subjects)

    def among(
        self,
        ranking: Sequence[RankedSentence],
        document: Document,
        followed: Sequence[Subject],
        reader: Reader | None = None,
    ) -> Iterator[RankedSentence]:
        """Yield those that fit, with their ranks unchanged. Only as many as are taken are read."""
        asked = subjects.parsed(self.subjects, followed) if self.subjects else ()
        for first in range(0, len(ranking), READ_AT_ONCE):
            some = ranking[first : first + READ_AT_ONCE]
            if asked or self.with_subjects:
                texts = [in_context(each, document).text for each in some]
                names = subjects.with_followed(asked or tuple(followed)).of(texts)
                some = [
                    replace(each, subject=name)
                    for each, name in zip(some, names, strict=True)
                    if not asked or name in {subject.name for subject in asked}
                ]
            if self.modes or self.kinds:
                claims = comparing.read([in_context(each, document) for each in some], reader)
                some = [
                    each
                    for each, claim in zip(some, claims, strict=True)
                    if any(map(self._fits, claim.assertions or ()))
                ]
            yield from some

    def _fits(self, assertion: Assertion) -> bool:
        modes, kinds = self.modes or [assertion.mode], self.kinds or [assertion.kind]
        return assertion.mode in modes and assertion.kind in kinds


ANY = Wanted()
