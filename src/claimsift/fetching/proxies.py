"""Proxies as the environment names them. httpx's own reading fails at IPv6 in NO_PROXY."""

import urllib.request
from collections.abc import Callable

import httpx


class ProxiedTransport(httpx.BaseTransport):
    def __init__(self, through: Callable[[str | None], httpx.BaseTransport]) -> None:
        """`through` gives the transport for a proxy's address, or for none."""
        named = urllib.request.getproxies()
        self._direct = through(None)
        self._proxied = {
            scheme: through(proxy if "://" in proxy else f"http://{proxy}")
            for scheme in ("http", "https")
            if (proxy := named.get(scheme) or named.get("all"))
        }

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        proxied, host = self._proxied.get(request.url.scheme), request.url.netloc.decode()
        if proxied and not urllib.request.proxy_bypass(host):
            return proxied.handle_request(request)
        return self._direct.handle_request(request)

    def close(self) -> None:
        for transport in (self._direct, *self._proxied.values()):
            transport.close()
