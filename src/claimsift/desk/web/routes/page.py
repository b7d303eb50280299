"""The page itself, and signing in to it. These are no part of the API."""

import mimetypes
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse

from claimsift.desk import limits
from claimsift.desk.refusals import NotSignedIn
from claimsift.desk.web.guard import cookie_name
from claimsift.desk.web.parameters import Body

FOLDER = Path(__file__).parents[2] / "page"
SIGNED_IN_SECONDS = 30 * 24 * 3600
router = APIRouter(include_in_schema=False)

# The registry of some Windows computers calls scripts plain text, which browsers refuse to run.
mimetypes.add_type("text/javascript", ".js")


class SignIn(Body):
    token: str


@router.get("/")
async def page() -> FileResponse:
    return FileResponse(FOLDER / "index.html")


@router.get("/session")
async def session(request: Request) -> dict[str, object]:
    access = request.app.state.access
    return {
        "has_token": access.token is not None,
        "signed_in": access.admits((), request.cookies.get(cookie_name(request), "")),
        "document_bytes": limits.DOCUMENT_UPLOAD_BYTES,
        "recording_bytes": limits.RECORDING_UPLOAD_BYTES,
    }


@router.post("/session", status_code=204)
async def sign_in(asked: SignIn, request: Request, response: Response) -> None:
    """A cookie, because event streams and media elements cannot send a header."""
    access = request.app.state.access
    if not access.admits([asked.token.strip()]):
        raise NotSignedIn("That is not this desk's token.")
    response.set_cookie(
        cookie_name(request),
        access.cookie,
        max_age=SIGNED_IN_SECONDS,
        secure=request.url.scheme == "https",
        httponly=True,
        samesite="strict",
    )


@router.delete("/session", status_code=204)
async def sign_out(request: Request, response: Response) -> None:
    response.delete_cookie(cookie_name(request), httponly=True, samesite="strict")
