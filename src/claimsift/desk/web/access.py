"""Where the desk listens, by which names it may be reached, and its shared token."""

import hmac
import ipaddress
import logging
import re
import socket
from collections.abc import Callable, Iterable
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
    proxies: frozenset[str] = frozenset()
    """The names that were given as leading here."""
    locked: bool = False
    """Everybody has to sign in, even if the library comes to have no people."""

    @classmethod
    def for_address(
        cls,
        host: str,
        token: str | None,
        more_names: Iterable[str],
        has_people: Callable[[], bool] = lambda: False,
    ) -> Self:
        networked = not all(_is_loopback(address[0]) for *_, address in _addresses(host, 0))
        more = frozenset(map(_name_of, more_names))
        if (networked or more) and not token and not has_people():
            raise InputError(
                f"Other computers could reach the desk at {host if networked else min(more)}, so "
                "it needs a token or people who sign in. Run `claimsift people add NAME`, set "
                "CLAIMSIFT_TOKEN to a long random secret, or give --token."
            )
        if token and not re.fullmatch("[!-~]+", token):
            raise InputError("A token goes in a header, so it may have only ASCII and no spaces.")
        if networked and token and len(token) < SAFE_TOKEN_LENGTH:
            log.warning("A token of under %s characters can be guessed.", SAFE_TOKEN_LENGTH)
        own = socket.gethostname().lower()
        names = more | {"localhost", host.lower(), *([own, f"{own}.local"] if networked else [])}
        return cls(token or None, names, networked, more, bool(token or networked or more))

    def knows(self, host_header: str) -> bool:
        """A website can point its own name at this computer, but it cannot be called a number."""
        if not (host := _HOST.fullmatch(host_header.lower())):
            return False
        name = host["six"] or host["name"]
        try:
            return ipaddress.ip_address(name).is_loopback or self.networked
        except ValueError:
            return name in self.names

    def is_own(self, origin: str, host_header: str) -> bool:
        """A proxy may pass on its name without its port, or the desk's address in its place."""
        scheme, _, place = origin.lower().partition("://")
        if place == host_header.lower():
            return scheme in ("http", "https")
        host = _HOST.fullmatch(place)
        return scheme == "https" and host is not None and host["name"] in self.proxies

    def is_token(self, given: str) -> bool:
        return self.token is not None and hmac.compare_digest(
            given.encode(errors="replace"), self.token.encode()
        )


def listening(host: str, port: int) -> socket.socket:
    family, *_, address = min(_addresses(host, port))
    try:
        listener = socket.create_server(address, family=family, backlog=1024)
    except OSError as error:
        raise InputError(
            f"Cannot listen on {host}, port {port} ({error.strerror}). If a desk is running there "
            "already, use that one. Otherwise give another --port or --host."
        ) from error
    # Connections inherit it. Without it the body of an answer waits 40 ms for the client to
    # acknowledge the headers, and asyncio sets it only on sockets that it knows to be TCP.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _name_of(given: str) -> str:
    """People also give the proxy's whole address."""
    host = _HOST.fullmatch(place := given.lower().rpartition("://")[2].rstrip("/"))
    return (host and host["name"]) or place


def _addresses(host: str, port: int) -> list[tuple[Any, ...]]:
    try:
        return list(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
    except (OSError, UnicodeError) as error:
        raise InputError(
            f"'{host}' is not an address of this computer. Give one such as 127.0.0.1 or 0.0.0.0."
        ) from error


def _is_loopback(address: str) -> bool:
    return ipaddress.ip_address(address).is_loopback
