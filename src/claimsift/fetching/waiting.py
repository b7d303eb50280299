"""Waiting in a way that shows, and that whoever shows it can cancel."""

import time

from claimsift import progress


def wait(description: str, seconds: float) -> None:
    end = time.monotonic() + seconds
    if seconds > 0:
        with progress.task(description, 0) as advance:
            while (left := end - time.monotonic()) > 0:
                time.sleep(min(left, 0.2))
                advance(0)
