"""How the measures of a table were read, and correcting them."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from claimsift.desk.desk import Desk
from claimsift.desk.web.parameters import LARGEST_NUMBER, Body, Label, TheDesk
from claimsift.messages import Message
from claimsift.newsroom.refusals import Missing
from claimsift.records.statistics import MeasureCorrection, MeasureKind, Understood

router = APIRouter(prefix="/library/measures", tags=["Statistics"])
SourcePath = Annotated[str, Query(description="The table's, exactly as listed.")]
Number = Annotated[int | None, Query(ge=1, le=LARGEST_NUMBER, description="All unless given.")]


class MeasureChange(Body):
    """What is left out stays as it is."""

    kind: MeasureKind | None = None
    unit: Label | None = Field(default=None, description="%, a currency, per 100,000 or number.")
    scale: float | None = Field(default=None, description="What its cells are multiplied by.")
    projected_from: Label | None = Field(
        default=None, description="Such as 2024 or 2024-Q3, or none."
    )


@dataclass(frozen=True)
class Measures:
    measures: list[Understood]


@router.get("")
def list_measures(path: SourcePath, desk: TheDesk) -> Measures:
    """All of a table's. The list of sources has only the first 50."""
    return _of(desk, path)


@router.patch("")
async def correct_measure(
    path: SourcePath, asked: MeasureChange, desk: TheDesk, number: Number = None
) -> Measures:
    """Claims are worked out again, and the correction outlasts a new version of the table."""
    return await desk.lanes.saving.run(_corrected, desk, path, number, asked, False)


@router.delete("")
async def forget_correction(path: SourcePath, desk: TheDesk, number: Number = None) -> Measures:
    return await desk.lanes.saving.run(_corrected, desk, path, number, MeasureChange(), True)


def _corrected(desk: Desk, path: str, number: int | None, asked: Body, reset: bool) -> Measures:
    _of(desk, path)
    desk.correct_measure(path, number, MeasureCorrection(**vars(asked)), reset)
    return _of(desk, path)


def _of(desk: Desk, path: str) -> Measures:
    if not (source := desk.library.source(path, top=None)):
        raise Missing(Message("no_such_source"))
    return Measures(list(source.understood))
