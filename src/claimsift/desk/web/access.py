"""Where the desk listens, by which names it may be reached, and who may use it."""

import hashlib
import hmac
import ipaddress
import logging
import re
import socket
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

from claimsift.errors import InputError

SAFE_TOKEN_LENGTH = 16
_HOST = re.compile(r"(?:\[(?P<six>[\da-f:.]+)\]|(?P<name>[\w.-]+))(?::\d{1,5})?")
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Access:
    token: str | None = None
    names: frozenset[str] = frozenset({"localhost"})
    networked: bool = False

    @classmethod
    def for_address(cls, host: str, token: str | None, more_names: Iterable[str]) -> Self:
        networked = not all(_is_loopback(address[0]) for *_, address in _addresses(host, 0))
        more = {name.lower() for name in more_names}
        if (networked or more) and not token:
            raise InputError(
                f"Other computers could reach the desk at {host if networked else min(more)}, so "
                "it needs a token. Set CLAIMSIFT_TOKEN to a long random secret, or give --token."
            )
        if token and not re.fullmatch("[!-~]+", token):
            raise InputError("A token goes in a header, so it may have only ASCII and no spaces.")
        if networked and token and len(token) < SAFE_TOKEN_LENGTH:
            log.warning("A token of under %s characters can be guessed.", SAFE_TOKEN_LENGTH)
        own = socket.gethostname().lower()
        more |= {own, f"{own}.local"} if networked else set()
        return cls(token or None, frozenset({"localhost", host.lower(), *more}), networked)

    def knows(self, host_header: str) -> bool:
        """A website can point its own name at this computer, but it cannot be called a number."""
        if not (host := _HOST.fullmatch(host_header.lower())):
            return False
        name = host["six"] or host["name"]
        try:
            return ipaddress.ip_address(name).is_loopback or self.networked
        except ValueError:
            return name in self.names

    def admits(self, tokens: Iterable[str], cookie: str = "") -> bool:
        if self.token is None:
            return True
        return any(_same(given, self.token) for given in tokens) or _same(cookie, self.cookie)

    @property
    def cookie(self) -> str:
        """Not the token itself, since browsers show a cookie to every port of a host."""
        return hmac.new((self.token or "").encode(), b"claimsift", hashlib.sha256).hexdigest()


def listening(host: str, port: int) -> socket.socket:
    family, *_, address = min(_addresses(host, port))
    try:
        return socket.create_server(address, family=family, backlog=1024)
    except OSError as error:
        raise InputError(
            f"Cannot listen on {host}, port {port} ({error.strerror}). If a desk is running there "
            "already, use that one. Otherwise give another --port or --host."
        ) from error


def _addresses(host: str, port: int) -> list[tuple[Any, ...]]:
    try:
        return list(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
    except (OSError, UnicodeError) as error:
        raise InputError(
            f"'{host}' is not an address of this computer. Give one such as 127.0.0.1 or 0.0.0.0."
        ) from error


def _is_loopback(address: str) -> bool:
    return ipaddress.ip_address(address).is_loopback


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())
