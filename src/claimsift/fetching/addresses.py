"""Telling an address from a path, and which addresses can be fetched."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

from claimsift.errors import InputError
from claimsift.messages import Message

LONGEST = 8000
_SCHEME = re.compile(r"\s*[a-z][a-z0-9+.-]+://", re.IGNORECASE)
_SECRET = re.compile(
    r"(?<=[?&])[\w.-]*(?:key|token|secret|sig(?:nature)?|auth|pass(?:word)?|credential)"
    r"=[^&#\s\"\\]*[^&#\s\"\\.:,]",
    re.IGNORECASE,
)
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff]")


def is_address(source: object) -> bool:
    return isinstance(source, str) and _SCHEME.match(source) is not None


def checked_address(text: str) -> str:
    """As it is stored: without a fragment, which names a place in the page."""
    address = text.strip().partition("#")[0]
    if len(address) > LONGEST:
        raise InputError(Message("address_too_long", length=len(address), limit=LONGEST))
    try:
        parts = urlsplit(address)
        if "@" in parts.netloc:
            raise InputError(Message("address_has_password", hostname=parts.hostname))
        if parts.scheme not in ("http", "https"):
            raise InputError(Message("not_http", address=address))
        if not parts.hostname or parts.port == 0 or _UNPRINTABLE.search(address):
            raise ValueError(address)
    except ValueError as error:
        raise InputError(
            Message("incomplete_address", address=ascii(address.rpartition("@")[2]))
        ) from error
    start = f"{parts.scheme}://{parts.netloc}"
    return start.lower() + address[len(start) :]


def site_of(address: str) -> str:
    return "{}://{}".format(*urlsplit(address)[:2])


def site_name(address: str | None) -> str | None:
    """Return its host as people say it, without www."""
    with suppress(ValueError):
        return (urlsplit(address or "").hostname or "").removeprefix("www.") or None
    return None


def without_secrets(text: str) -> str:
    """Hide the values of parameters such as api_key, in an address or a message that has one."""
    for secret in _SECRET.findall(text):
        text = text.replace(secret, f"{secret.partition('=')[0]}=…")
    return text
