"""Failures that a client can tell apart by their HTTP status."""

import sqlite3

from claimsift.errors import ClaimsiftError, ModelError
from claimsift.messages import Message


class Refusal(ClaimsiftError):
    status = 400

    def __init__(self, message: str, **more: object) -> None:
        """`more` goes into the answer beside the message."""
        super().__init__(message)
        self.more = more


class NotSignedIn(Refusal):
    status = 401


class Forbidden(Refusal):
    status = 403


class Missing(Refusal):
    status = 404


class Conflict(Refusal):
    status = 409


class NameTaken(Conflict):
    def __init__(self, name: str) -> None:
        super().__init__(Message("name_taken", name=name))


class TooLarge(Refusal):
    status = 413


class Busy(Refusal):
    status = 429

    def __init__(self, what: str) -> None:
        super().__init__(Message("busy", what=what))


class Stopped(Refusal):
    status = 503


def message_of(error: Exception) -> str:
    if isinstance(error, OSError):
        return Message("disk_failed", cause=error.strerror or error)
    return str(error)


def status_of(error: Exception) -> int:
    if isinstance(error, Refusal):
        return error.status
    ours = isinstance(error, ModelError | OSError)
    return 503 if ours or isinstance(error.__cause__, sqlite3.Error | OSError) else 422
