"""Telling an address from a path, and which addresses can be fetched."""

import re
from urllib.parse import urlsplit

from claimsift.errors import InputError

LONGEST = 8000
_SCHEME = re.compile(r"\s*[a-z][a-z0-9+.-]+://", re.IGNORECASE)
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff]")


def is_address(source: object) -> bool:
    return isinstance(source, str) and _SCHEME.match(source) is not None


def checked_address(text: str) -> str:
    """As it is stored: without a fragment, which names a place in the page."""
    address = text.strip().partition("#")[0]
    if len(address) > LONGEST:
        raise InputError(f"The address has {len(address):,} characters; the limit is {LONGEST:,}.")
    try:
        parts = urlsplit(address)
        if "@" in parts.netloc:
            raise InputError(
                f"The address at {parts.hostname} holds a name or password, which would be "
                "stored and shown. Download the file yourself and give its path."
            )
        if parts.scheme not in ("http", "https"):
            raise InputError(f"{address}: only http:// and https:// addresses are fetched.")
        if not parts.hostname or parts.port == 0 or _UNPRINTABLE.search(address):
            raise ValueError(address)
    except ValueError as error:
        raise InputError(
            f"{address.rpartition('@')[2]!a} is not a whole address. Copy it from the browser."
        ) from error
    start = f"{parts.scheme}://{parts.netloc}"
    return start.lower() + address[len(start) :]


def site_of(address: str) -> str:
    return "{}://{}".format(*urlsplit(address)[:2])
