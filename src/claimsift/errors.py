"""Failures a user can act on. Each message names the thing, the cause and the remedy."""

from collections.abc import Iterator
from contextlib import contextmanager


class ClaimsiftError(Exception):
    """Base of every error that claimsift raises on purpose."""


class InputError(ClaimsiftError):
    """A file, text or option cannot be used as given."""


class ModelError(ClaimsiftError):
    """A model cannot be found, downloaded, built or loaded."""


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Turn a failed import of an optional package into the command that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ClaimsiftError(
            f"{purpose} needs the '{extra}' extra ({error.name} is not installed). "
            f'In a clone of claimsift, run: pip install ".[{extra}]"'
        ) from error
