"""uvicorn around a desk."""

import socket
import sys
from contextlib import suppress

import uvicorn

from claimsift.desk.desk import Desk
from claimsift.desk.web.access import Access
from claimsift.desk.web.app import create_app
from claimsift.newsroom import limits


class DeskServer(uvicorn.Server):
    def __init__(self, desk: Desk, access: Access, listener: socket.socket) -> None:
        config = uvicorn.Config(
            create_app(desk, access),
            http="h11",
            h11_max_incomplete_event_size=limits.ADDRESS_BYTES,
            ws="none",
            lifespan="off",
            log_level="warning",
            # Addresses hold the text being checked.
            access_log=False,
            server_header=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=5,
        )
        super().__init__(config)
        self._desk, self._listener = desk, listener
        host, port, *_ = listener.getsockname()
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        self.address = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"

    def run_until_stopped(self) -> None:
        # A thread that is parsing a large file otherwise holds up the others for 5 ms at each turn.
        sys.setswitchinterval(0.001)
        with suppress(KeyboardInterrupt):
            self.run([self._listener])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Streams and long jobs end first, or the server would wait for them."""
        self._desk.closing.set()
        await super().shutdown(sockets)
