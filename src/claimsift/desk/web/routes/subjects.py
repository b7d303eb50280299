"""The subjects that the desk follows."""

from dataclasses import dataclass

from fastapi import APIRouter
from pydantic import Field

from claimsift.checking.subjects import MOST_FOLLOWED, parsed
from claimsift.desk.web.parameters import Body, Label, TheDesk
from claimsift.records.subjects import Subject

router = APIRouter(prefix="/subjects", tags=["Inbox"])


class Following(Body):
    subjects: list[Label] = Field(
        max_length=10 * MOST_FOLLOWED, examples=[["health", "Fishing: quotas, trawlers"]]
    )


@dataclass(frozen=True)
class FollowedSubjects:
    subjects: list[Subject]


@router.get("")
def list_subjects(desk: TheDesk) -> FollowedSubjects:
    return FollowedSubjects(list(desk.checker.followed()))


@router.put("")
async def follow_subjects(asked: Following, desk: TheDesk) -> FollowedSubjects:
    """These take the place of the present ones."""
    await desk.lanes.saving.run(desk.follow_subjects, parsed(asked.subjects))
    return await desk.lanes.saving.run(list_subjects, desk)
