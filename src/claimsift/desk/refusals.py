"""Failures that a client can tell apart by their HTTP status."""

from claimsift.errors import ClaimsiftError


class Refusal(ClaimsiftError):
    status = 400


class NotSignedIn(Refusal):
    status = 401


class Forbidden(Refusal):
    status = 403


class Missing(Refusal):
    status = 404


class Conflict(Refusal):
    status = 409


class TooLarge(Refusal):
    status = 413


class Busy(Refusal):
    status = 429

    def __init__(self, what: str) -> None:
        super().__init__(f"The desk has too many {what} at the moment. Try again shortly.")


class Stopped(Refusal):
    status = 503
