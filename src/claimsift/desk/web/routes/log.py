"""Who did what and when, and undoing it."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Path, Query
from starlette.concurrency import run_in_threadpool

from claimsift.desk import undoing
from claimsift.desk.web.parameters import LARGEST_NUMBER, Acting, Name, TheDesk, saved
from claimsift.newsroom import limits
from claimsift.newsroom.records import Entry
from claimsift.newsroom.store import log

router = APIRouter(prefix="/log", tags=["Decisions"])

Number = Annotated[int | None, Query(ge=0, le=LARGEST_NUMBER)]


@dataclass(frozen=True)
class EntryList:
    entries: list[Entry]


@router.get("")
def read_log(
    desk: TheDesk,
    act: Acting,
    transcript: Number = None,
    index: Number = None,
    by: Name = None,
    mine: bool = False,
    before: Number = None,
    limit: Annotated[int, Query(ge=1, le=limits.LOG_ENTRIES)] = 50,
) -> EntryList:
    """Newest first. For the next ones, give the `id` of the last as `before`."""
    given = {"transcript": transcript, "position": index, "person": by}
    columns = {name: value for name, value in given.items() if value is not None}
    with desk.file.reading() as db:
        return EntryList(
            log.entries(db, limit, before, **columns | ({"person": act.by} if mine else {}))
        )


@router.post("/{entry}/undo")
async def undo(
    entry: Annotated[int, Path(ge=1, le=LARGEST_NUMBER)], act: Acting, desk: TheDesk
) -> Entry:
    """Adds the opposite change to the log, unless the same thing has been changed since."""
    undone = await saved(desk, undoing.undo, act, entry)
    await run_in_threadpool(desk.publisher.catch_up)
    desk.backlog.watch(undone.transcript)
    return undone
