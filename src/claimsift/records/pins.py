"""Evidence that a person has added to a claim."""

from dataclasses import dataclass
from typing import Literal

from claimsift.records.evidence import FactCheck, Passage
from claimsift.records.statistics import Point, SeriesFound

PinKind = Literal["passage", "fact-check", "series", "link"]
PinState = Literal["current", "changed", "gone"]


@dataclass(frozen=True, kw_only=True)
class Link:
    url: str
    title: str | None = None


@dataclass(frozen=True, kw_only=True)
class PinnedSeries(SeriesFound):
    points: tuple[Point, ...]
    """Its latest."""


@dataclass(frozen=True, kw_only=True)
class PinnedEvidence:
    """It holds the one thing of its `kind`, as that was when it was pinned."""

    key: str
    kind: PinKind
    added: str
    by: str | None = None
    note: str = ""
    state: PinState = "current"
    """"changed" once its source no longer says this, and "gone" once that is removed."""
    passage: Passage | None = None
    fact_check: FactCheck | None = None
    series: PinnedSeries | None = None
    link: Link | None = None

    @property
    def text(self) -> str:
        if self.series:
            return ", ".join(filter(None, (self.series.series, self.series.place)))
        if self.link:
            return self.link.title or self.link.url
        if self.fact_check:
            return self.fact_check.claim
        return self.passage.text if self.passage else ""

    @property
    def source(self) -> str | None:
        held = self.passage or self.fact_check or self.series
        return held.source if held else None
