"""The desk's sources and earlier fact-checks."""

import datetime
import os
from dataclasses import dataclass
from itertools import chain, count, islice
from typing import Annotated

from fastapi import APIRouter, Query

from claimsift.checking.statistics.searching import search_series
from claimsift.desk.browsing import Article, articles_saying, bears_on
from claimsift.desk.desk import Desk
from claimsift.desk.jobs import Job
from claimsift.desk.web.parameters import Claim, Label, Name, TheDesk, Top
from claimsift.desk.web.receiving import ACCEPTED, FILE_AS_BODY, FileName, FileToRead
from claimsift.languages.terms import folded
from claimsift.library.origins import Origin
from claimsift.messages import Coded, Message, coded
from claimsift.newsroom.refusals import Missing, NameTaken
from claimsift.newsroom.uploads import Upload, label
from claimsift.reading import ReadOptions
from claimsift.reading.statistics import Given
from claimsift.records.evidence import Addition, FactCheck, Passage, Source
from claimsift.records.reports import Searched
from claimsift.records.statistics import SeriesFound

router = APIRouter(prefix="/library", tags=["Library"])


@dataclass(frozen=True, kw_only=True)
class ListedSource(Source):
    coded_problems: tuple[Coded, ...]


@dataclass(frozen=True)
class Sources:
    sources: list[ListedSource]
    count: int
    """How many have the words asked for, on all pages."""
    totals: Searched


@dataclass(frozen=True)
class NameInUse:
    source: Source | None
    being_added: bool
    free: str
    """A name like it that no upload has."""


@dataclass(frozen=True)
class Hits:
    fact_checks: list[FactCheck]
    passages: list[Passage]
    articles: list[Article]
    series: list[SeriesFound]


@router.get("")
def list_sources(
    desk: TheDesk,
    words: Annotated[
        Label, Query(description="Each in its name, title, date, address or measures.")
    ] = "",
    top: Annotated[int | None, Query(ge=1, description="All unless given.")] = None,
    skip: Annotated[int, Query(ge=0)] = 0,
    newest_first: Annotated[bool, Query(description="Otherwise by path.")] = False,
) -> Sources:
    def has_words(source: Source) -> bool:
        measures = (f"{each.series} {each.place or ''}" for each in source.understood)
        about = source.name, source.title, source.date, source.url, *measures
        said = folded(" ".join(filter(None, about)))
        return all(word in said for word in wanted)

    sources = desk.library.sources()
    if wanted := folded(words).split():
        sources = list(filter(has_words, sources))
    if newest_first:
        sources.sort(key=lambda source: source.added, reverse=True)
    listed = [
        ListedSource(**vars(each), coded_problems=tuple(map(coded, each.problems)))
        for each in sources[skip:][:top]
    ]
    return Sources(listed, len(sources), desk.library.size())


@router.get("/name")
def look_up_name(name: FileName, desk: TheDesk) -> NameInUse:
    """What an upload of this name would replace."""
    name, busy = label(name), desk.jobs.names_being_added("library")
    stem, suffix = os.path.splitext(name)  # noqa: PTH122 (it is no path)
    others = chain([name], (f"{stem[:230]} ({number}){suffix[:10]}" for number in count(2)))
    free = next(each for each in others if each not in busy and not _uploaded(desk, each))
    return NameInUse(_uploaded(desk, name), name in busy, free)


@router.post("", openapi_extra=FILE_AS_BODY, responses=ACCEPTED)
async def add_source(
    file: FileToRead,
    date: datetime.date | None = None,
    title: Name = None,
    place: Name = None,
    replace: Annotated[bool, Query(description="False refuses a name that is taken.")] = True,
    keep_date: Annotated[bool, Query(description="Of what it replaces, if none is given.")] = True,
) -> Job:
    """Add a source, fact-checks or statistics. It replaces an earlier upload of the same name.

    `title` and `place` are for a table that does not say what it counts or where.
    """
    day = date.isoformat() if date else None if keep_date else ""

    def add(upload: Upload, options: ReadOptions) -> Addition:
        if not replace and _uploaded(file.desk, upload.name):
            raise NameTaken(upload.name)
        return file.desk.add_source(upload, options, day, Given(title, place))

    return await file.job("library", add, alone=not replace)


@router.delete("", status_code=204)
async def remove_source(
    path: Annotated[str, Query(description="Exactly as listed. No file is touched.")], desk: TheDesk
) -> None:
    if not await desk.lanes.saving.run(desk.remove_source, path):
        raise Missing(Message("no_such_source"))


@router.get("/search")
async def search_library(
    text: Annotated[Claim, Query()],
    desk: TheDesk,
    top: Top = 5,
    related: Annotated[bool, Query(description="Leave out what is far from it.")] = False,
) -> Hits:
    """The best `top` results however weak. A `relevance` of 0.5 or more is a match.

    `articles` are the fact-checks that have the text in a sentence of their article.
    """

    def search() -> Hits:
        hits = desk.checker.search(text, top)
        hits = [hit for hit in hits if not related or bears_on(hit, text)]
        return Hits(
            [hit for hit in hits if isinstance(hit, FactCheck)],
            [hit for hit in hits if isinstance(hit, Passage)],
            list(islice(articles_saying(desk.library, text), top)),
            search_series(desk.library.series, text, top),
        )

    return await desk.lanes.quick.run(search)


def _uploaded(desk: Desk, name: str) -> Source | None:
    return desk.library.source(Origin.of_upload(name).address)
