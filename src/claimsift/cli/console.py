"""Standard error: progress, warnings and failures. Results never come through here."""

import logging
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TextIO, cast

from rich.console import Console
from rich.markup import escape
from rich.progress import (
    BarColumn,
    Progress,
    TaskProgressColumn,
    TextColumn,
    TimeRemainingColumn,
)

from claimsift import progress
from claimsift.reports.terminal import printable

SECONDS_BETWEEN_LINES = 10


class _Unfailing:
    """Drops what it cannot show, so that a closed terminal does not break off any saving."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> object:
        return getattr(self._stream, name)

    def write(self, text: str) -> None:
        with suppress(OSError):
            self._stream.write(text)

    def flush(self) -> None:
        with suppress(OSError):
            self._stream.flush()


def say(message: str) -> None:
    print(printable(message), file=_Unfailing(sys.stderr), flush=True)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        say(f"Warning: {warning}")


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        warn([record.getMessage()])


@contextmanager
def reporting() -> Iterator[None]:
    """Bars on a terminal; in a log, a line now and then."""
    handler = _Warnings(logging.WARNING)
    logging.getLogger("claimsift").addHandler(handler)
    try:
        with progress.shown_by(_Bars().task if sys.stderr.isatty() else _lines):
            yield
    finally:
        logging.getLogger("claimsift").removeHandler(handler)


class _Bars:
    def __init__(self) -> None:
        columns = (TextColumn("{task.description}"), BarColumn(), TaskProgressColumn())
        self._bars = Progress(
            *columns,
            TimeRemainingColumn(),
            console=Console(file=cast(TextIO, _Unfailing(sys.stderr))),
            transient=True,
            redirect_stdout=False,
        )

    @contextmanager
    def task(self, description: str, total: int | None) -> Iterator[progress.Advance]:
        bar = self._bars.add_task(escape(printable(description)), total=total)
        self._bars.start()
        try:
            yield lambda steps: self._bars.advance(bar, steps)
        finally:
            self._bars.remove_task(bar)
            if not self._bars.tasks:
                self._bars.stop()


@contextmanager
def _lines(description: str, total: int | None) -> Iterator[progress.Advance]:
    if total is None:
        say(f"{description}...")
    done, said = 0, time.monotonic()

    def advance(steps: int) -> None:
        nonlocal done, said
        done += steps
        if time.monotonic() - said >= SECONDS_BETWEEN_LINES:
            said = time.monotonic()
            say(f"{description}: {done:,}" + (f" of {total:,}" if total else ""))

    yield advance
