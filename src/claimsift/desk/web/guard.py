"""Keeping out other websites, and anybody who is not signed in."""

import re

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from claimsift.desk.web.access import Access
from claimsift.desk.web.problems import response_to
from claimsift.desk.web.signing import Credentials
from claimsift.errors import ClaimsiftError
from claimsift.messages import Message
from claimsift.newsroom.refusals import Forbidden, NotSignedIn

_HOLDS_NO_DATA = re.compile(r"/|/docs|/openapi\.json|/session|/page/.*|/docs-files/.*")
_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
# Swagger UI starts from an inline script and styles its elements inline.
_DOCS_POLICY = f"{_POLICY}; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'"
_HEADERS = {
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        private = not _HOLDS_NO_DATA.fullmatch(scope["path"])

        async def send_with_headers(message: Event) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                docs = scope["path"] == "/docs"
                headers["Content-Security-Policy"] = _DOCS_POLICY if docs else _POLICY
                headers["Cache-Control"] = "no-store" if private else "no-cache"
            await send(message)

        app, request = self._app, HTTPConnection(scope)
        try:
            self._check(request)
            if private:
                receive = _while_signed_in(Credentials.of(request), receive)
        except ClaimsiftError as refusal:
            app = response_to(refusal)
        await app(scope, receive, send_with_headers)

    def _check(self, request: HTTPConnection) -> None:
        headers, path = request.headers, request.scope["path"]
        host = headers.get("host", "")
        if not self._access.knows(host):
            raise Forbidden(Message("unknown_host"))
        # Browsers send no Origin with an image or a link, but they do say where it came from.
        followed_link = path in ("/", "/docs") and headers.get("sec-fetch-dest") == "document"
        foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site") and not followed_link
        if foreign or ("origin" in headers and not self._access.is_own(headers["origin"], host)):
            raise Forbidden(Message("foreign_request"))


def _while_signed_in(credentials: Credentials, receive: Receive) -> Receive:
    """Refuses now, and again at the end of the body: an upload can outlast its sign-in."""
    credentials.person()
    has_body = False

    async def receive_or_refuse() -> Event:
        nonlocal has_body
        message = await receive()
        has_body |= bool(message.get("body"))
        if has_body and message["type"] == "http.request" and not message.get("more_body"):
            try:
                credentials.person()
            except NotSignedIn as refusal:
                # FastAPI turns any other error into "cannot parse the body".
                raise HTTPException(401, str(refusal)) from None
        return message

    return receive_or_refuse
