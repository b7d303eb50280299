"""Keeping out other websites, and anybody without the token."""

import re

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from claimsift.desk.refusals import Forbidden, NotSignedIn, Refusal
from claimsift.desk.web.access import Access
from claimsift.desk.web.problems import response_to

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


def cookie_name(request: HTTPConnection) -> str:
    """Two desks on one computer would otherwise sign each other's users out."""
    return f"claimsift-{request.scope['server'][1]}"


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                docs = scope["path"] == "/docs"
                headers["Content-Security-Policy"] = _DOCS_POLICY if docs else _POLICY
                private = not _HOLDS_NO_DATA.fullmatch(scope["path"])
                headers["Cache-Control"] = "no-store" if private else "no-cache"
            await send(message)

        app = self._app
        try:
            self._check(HTTPConnection(scope))
        except Refusal as refusal:
            app = response_to(refusal)
        await app(scope, receive, send_with_headers)

    def _check(self, request: HTTPConnection) -> None:
        headers, path = request.headers, request.scope["path"]
        host = headers.get("host", "")
        if not self._access.knows(host):
            raise Forbidden(
                "The desk does not answer to this host name. Use the address that it printed, or "
                "start it with --allow-host and a token."
            )
        # Browsers send no Origin with an image or a link, but they do say where it came from.
        followed_link = path in ("/", "/docs") and headers.get("sec-fetch-dest") == "document"
        foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site") and not followed_link
        if foreign or not _is_own(headers.get("origin"), host):
            raise Forbidden("Requests from other websites are refused.")
        scheme, _, bearer = headers.get("authorization", "").partition(" ")
        tokens = [headers.get("x-api-key", ""), bearer.strip() * (scheme.lower() == "bearer")]
        cookie = request.cookies.get(cookie_name(request), "")
        if not _HOLDS_NO_DATA.fullmatch(path) and not self._access.admits(tokens, cookie):
            raise NotSignedIn(
                "This desk needs its token. Send it as 'Authorization: Bearer TOKEN' or "
                "'x-api-key: TOKEN'."
            )


def _is_own(origin: str | None, host: str) -> bool:
    return origin is None or origin.lower() in (f"http://{host.lower()}", f"https://{host.lower()}")
