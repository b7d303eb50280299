"""Every failure as a status and one message that a person can act on."""

from dataclasses import dataclass

from fastapi import FastAPI, Request
from fastapi.encoders import jsonable_encoder
from fastapi.exceptions import RequestValidationError
from pydantic import TypeAdapter
from starlette.requests import ClientDisconnect
from starlette.responses import JSONResponse

from claimsift.desk.refusals import Refusal, message_of, status_of
from claimsift.errors import ClaimsiftError
from claimsift.reports.terminal import printable

RETRY_SECONDS = 2


@dataclass(frozen=True)
class Problem:
    detail: str


# Given as a "model", FastAPI would describe it with each route's own media type.
_CONTENT = {"application/json": {"schema": TypeAdapter(Problem).json_schema()}}
DESCRIBED: dict[int | str, dict[str, object]] = {
    status: {"content": _CONTENT, "description": meaning}
    for status, meaning in {
        400: "The body cannot be parsed.",
        401: "The desk needs a sign-in and the request has none.",
        403: "The Host or Origin is not the desk's own.",
        404: "There is no such thing.",
        408: "The body stopped coming.",
        409: "It cannot be done in the present state.",
        413: "It is past a size limit.",
        422: "A value or a file cannot be used.",
        429: "The desk is overloaded. See Retry-After.",
        503: "A model or the disk cannot be used, or the desk is shutting down.",
    }.items()
}


def response_to(error: Exception) -> JSONResponse:
    status, message = status_of(error), message_of(error)
    more = error.more if isinstance(error, Refusal) else {}
    if isinstance(error, RequestValidationError):
        message, more = _explained(error), {"invalid": _invalid(error)}
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    headers |= {"Retry-After": str(RETRY_SECONDS)} if status in (429, 503) else {}
    return JSONResponse({"detail": printable(message), **jsonable_encoder(more)}, status, headers)


def explain_failures(app: FastAPI) -> None:
    async def answer(request: Request, error: Exception) -> JSONResponse:
        return response_to(error)

    for kind in (ClaimsiftError, RequestValidationError, OSError, ClientDisconnect):
        app.add_exception_handler(kind, answer)


def _invalid(error: RequestValidationError) -> dict[str, object]:
    """The first fault, for the page to put in its own words."""
    first = error.errors()[0]
    bounds = first.get("ctx", {}).values()
    return {"kind": first["type"], "limit": next((n for n in bounds if type(n) is int), None)}


def _explained(error: RequestValidationError) -> str:
    """FastAPI's own answer repeats the input, however large."""
    if isinstance(error.body, bytes):
        return "The body must be JSON, sent with 'Content-Type: application/json'."
    return " ".join(
        f"{'.'.join(map(str, each['loc'][1:] or each['loc']))[:80]}: "
        f"{each['msg'].removeprefix('Value error, ').rstrip('.')}."
        for each in error.errors()[:3]
    )
