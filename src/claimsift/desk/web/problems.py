"""Every failure as a status, a code and one message that a person can act on."""

from dataclasses import replace
from typing import Any

from fastapi import FastAPI, Request
from fastapi.encoders import jsonable_encoder
from fastapi.exceptions import RequestValidationError
from pydantic import TypeAdapter
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import JSONResponse

from claimsift.errors import ClaimsiftError
from claimsift.messages import Coded, Message, coded
from claimsift.newsroom.refusals import Refusal, message_of, status_of
from claimsift.reports.terminal import printable

RETRY_SECONDS = 2


_BY_STATUS = {404: "no_such_route", 405: "no_such_route", 422: "unusable"}
"""The codes of messages that have none of their own."""
_BY_KIND = {
    "string_too_long": "text_too_long",
    "too_long": "too_many",
    "date": "not_a_date",
    **dict.fromkeys(("int", "less_than", "greater_than"), "number_out_of_range"),
}
"""By how pydantic's name for a fault starts."""

# Given as a "model", FastAPI would describe it with each route's own media type.
_CONTENT = {"application/json": {"schema": TypeAdapter(Coded).json_schema()}}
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
    headers: dict[str, str] = {}
    if isinstance(error, RequestValidationError):
        message, more = _explained(error), {"invalid": _invalid(error)}
    elif isinstance(error, HTTPException):
        status, message, headers = error.status_code, error.detail, dict(error.headers or {})
    if not isinstance(message, Message):
        message = Message(_BY_STATUS.get(status, "failed"), detail=message)
    headers |= {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    headers |= {"Retry-After": str(RETRY_SECONDS)} if status in (429, 503) else {}
    problem = replace(coded(message), detail=printable(message))
    return JSONResponse({**vars(problem), **jsonable_encoder(more)}, status, headers)


def explain_failures(app: FastAPI) -> None:
    async def answer(request: Request, error: Exception) -> JSONResponse:
        return response_to(error)

    for kind in (ClaimsiftError, RequestValidationError, HTTPException, OSError, ClientDisconnect):
        app.add_exception_handler(kind, answer)


def _invalid(error: RequestValidationError) -> dict[str, Any]:
    """Return the kind of the first fault, and the limit that it broke."""
    first = error.errors()[0]
    bounds = first.get("ctx", {}).values()
    return {"kind": first["type"], "limit": next((n for n in bounds if type(n) is int), None)}


def _explained(error: RequestValidationError) -> Message:
    """FastAPI's own answer repeats the input, however large."""
    if isinstance(error.body, bytes):
        return Message("body_not_json")
    if isinstance(own := str(error.errors()[0].get("ctx", {}).get("error")), Message):
        return own
    detail = " ".join(
        f"{'.'.join(map(str, each['loc'][1:] or each['loc']))[:80]}: "
        f"{each['msg'].removeprefix('Value error, ').rstrip('.')}."
        for each in error.errors()[:3]
    )
    kind, limit = _invalid(error).values()
    code = next((code for start, code in _BY_KIND.items() if kind.startswith(start)), None)
    return Message(code or "invalid_value", detail=detail, **({"limit": limit} if limit else {}))
