"""Being told to stop: by `kill`, a service manager or a terminal that is closed."""

import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager


@contextmanager
def handling(number: int, handle: Callable[[], None]) -> Iterator[None]:
    earlier = signal.signal(number, lambda *_: handle())
    try:
        yield
    finally:
        signal.signal(number, earlier)


@contextmanager
def stopping_in_order() -> Iterator[None]:
    """SIGTERM and SIGHUP unwind the command as Ctrl-C does, so that it closes what it has open.

    The process then ends by SIGTERM, which a service manager takes for a clean stop.
    """
    told = False

    def unwind() -> None:
        nonlocal told
        # A closing terminal signals twice, and the second must not break off the closing.
        if not told:
            told = True
            raise SystemExit(128 + signal.SIGTERM)

    try:
        with ExitStack() as handlers:
            handlers.enter_context(handling(signal.SIGTERM, unwind))
            # Windows has no SIGHUP, and under `nohup` it stays ignored.
            if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
                handlers.enter_context(handling(signal.SIGHUP, _terminate))
            yield
    finally:
        if told:
            _terminate()


def _terminate() -> None:
    """Reaches whatever handles SIGTERM at the moment, such as the desk's server."""
    signal.raise_signal(signal.SIGTERM)
