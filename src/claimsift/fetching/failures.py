"""The failures of a request that a caller tells apart. Any other is a plain InputError."""

from claimsift.errors import InputError


class Refused(InputError):
    """The server answered, and will most likely answer the same again."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class TooLarge(InputError):
    """The answer is past its limit."""


class Unavailable(InputError):
    """The network or the server is failing for now."""


class TooSoon(Unavailable):
    """The server wants fewer requests. `seconds` is how long it asked for none, if it said."""

    def __init__(self, message: str, seconds: float = 0) -> None:
        super().__init__(message)
        self.seconds = seconds


class Unchanged(Exception):
    """The answer to a conditional request when the earlier copy is still good."""
