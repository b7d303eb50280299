"""The people of the desk, and who has which claim open."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field, StringConstraints

from claimsift.desk.web.parameters import LARGEST_NUMBER, Acting, Body, TheDesk, ThePresence
from claimsift.newsroom import limits
from claimsift.newsroom.records import Person, Viewer, Viewers
from claimsift.newsroom.store import people

router = APIRouter(tags=["People"])


@dataclass(frozen=True)
class PeopleList:
    people: list[Person]


class Whereabouts(Body):
    window: Annotated[str, StringConstraints(min_length=1, max_length=64)] = Field(
        description="Any name that the client's other windows do not have."
    )
    transcript: int | None = Field(None, ge=1, le=LARGEST_NUMBER)
    index: int | None = Field(None, ge=0, le=limits.SENTENCES)


@router.get("/people")
def list_people(desk: TheDesk) -> PeopleList:
    """They are added and revoked with `claimsift people`."""
    with desk.file.reading() as db:
        return PeopleList(people.everybody(db))


@router.get("/presence")
async def get_presence(presence: ThePresence) -> Viewers:
    return Viewers(presence.viewers())


@router.put("/presence")
async def set_presence(at: Whereabouts, act: Acting, presence: ThePresence) -> Viewers:
    """Say which claim a window has open, or with only `window` that it has none.

    It lapses after 40 seconds unless it is said again.
    """
    if at.transcript is None or at.index is None:
        presence.leave(act.by, at.window)
    else:
        presence.arrive(Viewer(at.window, act.by, at.transcript, at.index))
    return Viewers(presence.viewers())
