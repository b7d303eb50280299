"""What the desk follows, and the addresses that its pages give it."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Path, Query
from pydantic import Field, StringConstraints

from claimsift.desk import fetched
from claimsift.desk.jobs import Job, Kind
from claimsift.desk.updating import Watched
from claimsift.desk.web.parameters import LARGEST_NUMBER, Body, Day, LanguageCode, Name, TheDesk
from claimsift.fetching import without_secrets
from claimsift.newsroom.uploads import Upload
from claimsift.reading import ReadOptions
from claimsift.reading.statistics import Given

router = APIRouter(tags=["Following"])

FollowedId = Annotated[int, Path(ge=1, le=LARGEST_NUMBER)]
Address = Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000)]


@dataclass(frozen=True)
class Following:
    followed: list[Watched]
    allow_fetch: bool
    update_minutes: float


class Filters(Body):
    """For fact-checks. An empty list keeps all."""

    languages: list[LanguageCode] = Field([], max_length=50)
    publishers: list[Annotated[str, StringConstraints(max_length=255)]] = Field([], max_length=50)


class ToFollow(Filters):
    address: Address
    speech: bool = Field(False, description="Its items become transcripts, and not sources.")


class ToFetch(Body):
    address: Address
    kind: Kind
    title: Name = None
    date: Day | None = None
    place: Name = None
    language: LanguageCode | None = None
    text_column: Name = None
    speaker_column: Name = None
    encoding: Name = None
    claim_column: Name = None
    rating_column: Name = None


@router.get("/following")
def list_followed(desk: TheDesk) -> Following:
    """Each with the time of its last success, and the error of its last try."""
    updater = desk.watch.updater
    return Following(list(map(_shown, updater.all())), desk.allow_fetch, updater.minutes)


@router.post("/following", status_code=202)
async def follow(asked: ToFollow, desk: TheDesk) -> Watched:
    """Only on a desk started with `--allow-fetch`. No update of it reaches a private address."""
    address = fetched.allowed(asked.address, desk.allow_fetch)
    settings = asked.model_dump(exclude={"address"})
    follow = desk.watch.updater.follow
    return _shown(await desk.lanes.long.run(follow, address, guarded=True, **settings))


@router.post("/following/starters/{name}", status_code=202)
async def follow_starter(
    name: Literal["fact-checks", "statistics"], desk: TheDesk, asked: Filters | None = None
) -> Watched:
    """Their addresses are fixed, so they need no `--allow-fetch`."""
    settings = asked.model_dump() if asked else {}
    return await desk.lanes.long.run(desk.watch.updater.follow, name, guarded=False, **settings)


@router.post("/following/update", status_code=202)
def update_all(desk: TheDesk) -> Following:
    for each in desk.watch.updater.all():
        if each.state == "idle":
            desk.watch.updater.ask(each)
    return list_followed(desk)


@router.post("/following/{followed}/update", status_code=202)
def update_one(followed: FollowedId, desk: TheDesk) -> Watched:
    updater = desk.watch.updater
    updater.ask(updater.one(followed))
    return _shown(updater.one(followed))


@router.delete("/following/{followed}", status_code=204)
async def unfollow(
    followed: FollowedId,
    desk: TheDesk,
    keep: Annotated[bool, Query(description="Keep the sources that it brought.")] = False,
) -> None:
    """Transcripts always stay."""
    await desk.lanes.long.run(desk.watch.updater.unfollow, followed, keep)


@router.post("/fetches", status_code=202)
def fetch(asked: ToFetch, desk: TheDesk) -> Job:
    """Add a source or a transcript by its address, once. It needs `--allow-fetch` too."""
    address = fetched.allowed(asked.address, desk.allow_fetch)
    options = ReadOptions(
        **asked.model_dump(exclude={"address", "kind", "title", "date", "place"}),
        speech_model=desk.speech_model,
    )
    add = fetched.add_source if asked.kind == "library" else fetched.add_transcript
    work = partial(add, desk.watch, address, options, asked.date, Given(asked.title, asked.place))
    return desk.jobs.start(asked.kind, Upload(without_secrets(address), desk.folder), work)[0]


def _shown(followed: Watched) -> Watched:
    return replace(followed, name=without_secrets(followed.name))
