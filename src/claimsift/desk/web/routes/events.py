"""The stream that keeps every open page up to date."""

import asyncio
import time
from collections.abc import AsyncIterable
from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Header, Query, Request
from fastapi.sse import EventSourceResponse, ServerSentEvent
from starlette.concurrency import run_in_threadpool

from claimsift.desk.desk import TICK_SECONDS, Desk
from claimsift.desk.web.parameters import LARGEST_NUMBER, TheDesk, ThePresence
from claimsift.desk.web.signing import Credentials
from claimsift.newsroom.records import Event, Viewer, Viewers
from claimsift.newsroom.store import events

RECONNECT_MILLISECONDS = 1000
GLANCE_SECONDS = 0.25
"""How often a quiet stream looks at its sign-in and at who is present."""
PING_SECONDS = 5
"""A page cannot see the comments that keep a stream open, so it needs an event to miss."""

router = APIRouter(tags=["Live"])


@router.get("/events", response_class=EventSourceResponse)
async def follow_events(
    request: Request,
    desk: TheDesk,
    presence: ThePresence,
    after: Annotated[int | None, Query(ge=0, le=LARGEST_NUMBER)] = None,
    last_event_id: Annotated[int | None, Header(ge=0, le=LARGEST_NUMBER)] = None,
) -> AsyncIterable[ServerSentEvent]:
    """Every change after `Last-Event-ID`, or else after `after`, or else from now on.

    `sentence`, `standing`, `evidence` and `decision` carry a DeskSentence, `transcript` and
    `revised` a Transcript, `deleted` an `id`, `library` its `revision` and `presence` the
    `viewers`. The stream opens with `ready`, or with `reset` if the library never had the given
    event, which means that what the client holds is from another library. It ends with
    `signed-out` when its sign-in does.
    """
    credentials = Credentials.of(request)
    asked = after if last_event_id is None else last_event_id
    latest = await run_in_threadpool(_latest, desk)
    seen = latest if asked is None else min(asked, latest)
    opening = "ready" if asked in (None, seen) else "reset"
    yield ServerSentEvent(event=opening, data={}, id=str(seen), retry=RECONNECT_MILLISECONDS)
    glanced = spoke = time.monotonic()
    viewers: tuple[Viewer, ...] = ()
    while not desk.closing.is_set():
        news = await run_in_threadpool(_after, desk, seen) if desk.last_event > seen else []
        if news or time.monotonic() - glanced >= GLANCE_SECONDS:
            glanced = time.monotonic()
            # After the reading, so that nothing that followed a revocation is sent.
            if not credentials.hold():
                yield ServerSentEvent(event="signed-out", data={}, id=str(seen))
                return
            if viewers != (viewers := presence.viewers()):
                news.insert(0, Event(seen, "presence", Viewers(viewers)))
            if not news and glanced - spoke >= PING_SECONDS:
                news.append(Event(seen, "ping", None))
        for event in news:
            seen, spoke = event.id, glanced
            data = asdict(event.data) if event.data else {}
            yield ServerSentEvent(event=event.kind, data=data, id=str(seen))
        await asyncio.sleep(TICK_SECONDS)


def _latest(desk: Desk) -> int:
    with desk.file.reading() as db:
        return events.latest(db)


def _after(desk: Desk, seen: int) -> list[Event]:
    with desk.file.reading() as db:
        return events.after(db, seen)
