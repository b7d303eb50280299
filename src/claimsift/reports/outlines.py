"""What a digest or a history says, in one language, before it takes any format."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from claimsift.languages import wording
from claimsift.records.digests import Digest, FoldedClaim, History, RatedClaim, Saying
from claimsift.records.evidence import FactCheck
from claimsift.records.statistics import Statistic
from claimsift.reports.places import clock, file_name, is_web_address, linked_site
from claimsift.reports.standings import by_subject, raised

LONGEST_UNGROUPED = 25


class Quote(NamedTuple):
    """A sentence or a checked claim. One with no text is its entry's, said another time."""

    text: str
    language: str
    origin: Sequence[str]
    url: str | None = None
    link: str = ""
    verdict: str = ""
    flags: Sequence[str] = ()
    note: str = ""


class Section(NamedTuple):
    heading: str
    entries: Sequence[Sequence[Quote]]
    """The first quote of each is what the others belong to."""
    note: str = ""
    under: bool = False
    """Whether it is a part of the section before it."""


class Outline(NamedTuple):
    kind: str
    title: str
    notes: Sequence[str]
    warnings: Sequence[str]
    sections: Sequence[Section]


class Outliner:
    def __init__(self, language: str) -> None:
        self._language = language
        self._report, self._say = wording(language), wording(f"digest/{language}")

    def digest(self, digest: Digest) -> Outline:
        say, checks = self._say, digest.searched.fact_checks
        filters = (
            text.format(getattr(digest, name))
            for name, text in say["filters"].items()
            if getattr(digest, name)
        )
        warnings = {
            "nothing_here": not digest.transcripts,
            "unsearched": digest.unsearched.sentences,
            "no_checks": digest.transcripts and not checks,
            "by_words_only": digest.searched.by_words_only,
        }
        counts = {**vars(digest.unsearched), "others": digest.other_transcripts}
        same, near = (
            [self._rated(each) for each in digest.rated if each.same == wanted]
            for wanted in (True, False)
        )
        none = say["none_yet"] if digest.unsearched.sentences else self._report["none"]
        best = [Section(say["best"], [], say["more"] * digest.more if digest.claims else none)]
        if digest.followed or len(digest.claims) > LONGEST_UNGROUPED:
            groups = by_subject(digest.claims, digest.followed, self._language).items()
            best += (
                Section(name, list(map(self._folded, its)), under=True) for name, its in groups
            )
        else:
            best = [best[0]._replace(entries=list(map(self._folded, digest.claims)))]
        sections = (
            Section(say["said_again"], same, "" if same else none),
            *([Section(say["near"], near, say["near_note"])] if near else []),
            *best,
        )
        extent = say["extent"].format(**vars(digest), checks=checks)
        return Outline(
            say["digest"],
            " · ".join([self._period(digest), *filters]),
            [extent, say["caution"]] if digest.transcripts else [],
            [say[name].format(**counts) for name, holds in warnings.items() if holds],
            sections if digest.transcripts else (),
        )

    def history(self, history: History) -> Outline:
        say = self._say
        said, similar = (
            [[self._saying(each)] for each in part] for part in (history.sayings, history.similar)
        )
        checks = [[self._check(check)] for check in history.fact_checks]
        checks += ([self._check(check, uncertain=True)] for check in history.uncertain_checks)
        sections = (
            Section(say["sayings"], said, "" if said else self._report["none"]),
            *([Section(say["checks"], checks, say["caution"])] if checks else []),
            *([Section(say["similar"], similar)] if similar else []),
        )
        notes = [say["searched"].format(transcripts=history.transcripts)]
        return Outline(say["history"], history.claim, notes, [], sections)

    def _period(self, digest: Digest) -> str:
        if not (digest.since or digest.until):
            return str(self._say["new"])
        bounded = digest.since not in (None, date.min.isoformat())
        names = ("everything", "until"), ("since", "between")
        return str(self._say[names[bounded][bool(digest.until)]].format(**vars(digest)))

    def _rated(self, claim: RatedClaim) -> list[Quote]:
        check = self._check(claim.fact_check, uncertain=claim.uncertain)
        since = [self._say["checked_since"]] * claim.checked_since
        check = check._replace(origin=[*check.origin, *since])
        others = (self._check(each, f"{self._say['also']}: ") for each in claim.other_checks)
        return [check, *self._sayings(claim.sayings), *others]

    def _folded(self, claim: FoldedClaim) -> list[Quote]:
        first, *others = self._sayings(claim.sayings)
        times = [self._say["times"].format(count=len(claim.sayings))] * (len(claim.sayings) > 1)
        origin = [*first.origin, f"{self._report['score']} {claim.score:.2f}"]
        note = " ".join(
            filter(None, [first.note, raised(claim.sayings[0].raised_by, self._language)])
        )
        return [first._replace(origin=origin, flags=[*times, *first.flags], note=note), *others]

    def _sayings(self, sayings: Sequence[Saying]) -> Iterable[Quote]:
        for place, saying in enumerate(sayings):
            again = place and saying.claim == sayings[place - 1].claim
            quote = self._saying(saying)
            yield quote._replace(text="", note="") if again else quote
            yield from map(self._statistic, saying.statistics)

    def _statistic(self, statistic: Statistic) -> Quote:
        return Quote(
            statistic.text,
            statistic.language,
            list(filter(None, [statistic.series, statistic.place, file_name(statistic.source)])),
            _web_address(statistic.url),
            self._say["source"],
            flags=[self._report["table_says"][statistic.stance]],
            note=statistic.about and f"“{statistic.about}”",
        )

    def _saying(self, saying: Saying) -> Quote:
        day = saying.date or (saying.day and self._say["added"].format(day=saying.day))
        places = dict.fromkeys([saying.title, saying.source])
        notes = (
            (self._say["as_spoken"], saying.reworded and saying.text),
            (self._report["context"], saying.context),
        )
        status = [self._report["status"][saying.status]] if saying.status else []
        return Quote(
            saying.claim,
            saying.language,
            list(filter(None, [saying.speaker, day, *places, clock(saying.start)])),
            _web_address(saying.url),
            self._say["source"],
            flags=[*status, *self._differences(saying.differences)],
            note=next((f"{label} {text}" for label, text in notes if text), ""),
        )

    def _check(self, check: FactCheck, before: str = "", uncertain: bool = False) -> Quote:
        publisher = check.publisher or file_name(check.source)
        name = ("rated" if check.rating else "checked") + "_by" * bool(publisher)
        verdict = self._say["our_rating" if check.rating and is_ours(check) else name]
        otherwise = [self._report["says"]["opposes"]] * (check.stance == "opposes")
        return Quote(
            check.claim,
            check.language,
            list(filter(None, [check.speaker, linked_site(check), check.date])),
            _web_address(check.url),
            self._report["read"],
            before + verdict.format(rating=check.rating, publisher=publisher),
            [
                *self._differences(check.differences),
                *otherwise,
                *[self._say["uncertain"]] * uncertain,
            ],
        )

    def _differences(self, differences: Iterable[str]) -> list[str]:
        return [(self._report["differs"] | self._say["differs"])[each] for each in differences]


def is_ours(check: FactCheck) -> bool:
    return bool(re.fullmatch(r"desk/\d+/\d+", check.id or ""))


def _web_address(url: str | None) -> str | None:
    return url if is_web_address(url) else None
