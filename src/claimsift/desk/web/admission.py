"""Bounds on how many requests are open and on how much each may send."""

import asyncio

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from claimsift.desk.web.problems import response_to
from claimsift.messages import Message
from claimsift.newsroom import limits
from claimsift.newsroom.refusals import Busy
from claimsift.reading.limits import MB

BODY_LIMIT = "claimsift.body_limit"
"""The key of the scope under which a route may set its own limit before it reads the body."""


class Admission:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._open = {"event streams open": 0, "requests open": 0}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        streaming = scope["path"] == "/api/v1/events"
        kind = "event streams open" if streaming else "requests open"
        if self._open[kind] >= (limits.STREAMS_AT_ONCE if streaming else limits.REQUESTS_AT_ONCE):
            return await response_to(Busy(kind))(scope, receive, send)
        self._open[kind] += 1
        try:
            await self._app(scope, _Body(scope, receive).receive, send)
        finally:
            self._open[kind] -= 1


class _Body:
    """Starlette's own limit is fixed for a route, and its refusal does not say what the limit is.

    The errors are HTTPExceptions because FastAPI turns any other into "cannot parse the body".
    """

    def __init__(self, scope: Scope, receive: Receive) -> None:
        self._scope, self._receive = scope, receive
        self._received, self._whole = 0, False

    async def receive(self) -> Event:
        if self._whole:
            return await self._receive()
        self._check(int(Headers(scope=self._scope).get("content-length", 0)))
        try:
            async with asyncio.timeout(limits.STALLED_SECONDS):
                message = await self._receive()
        except TimeoutError:
            stalled = Message("body_stalled", seconds=limits.STALLED_SECONDS)
            raise HTTPException(408, stalled, {"Connection": "close"}) from None
        self._received += len(message.get("body", b""))
        self._whole = not message.get("more_body")
        self._check(self._received)
        return message

    def _check(self, size: int) -> None:
        if size > (limit := self._scope.get(BODY_LIMIT, limits.JSON_BYTES)):
            raise HTTPException(
                413,
                Message("body_too_large", size=limit / MB),
            )
