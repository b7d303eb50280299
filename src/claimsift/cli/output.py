"""Where results go and in which format."""

import os
import secrets
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from claimsift.cli.console import say
from claimsift.errors import InputError
from claimsift.fetching import is_address

DATA = ("table", "json", "jsonl", "csv")
_BY_SUFFIX = {
    "md": ("markdown",),
    "txt": ("table",),
    "htm": ("html",),
    "ndjson": ("jsonl",),
    "tsv": ("clef", "trec"),
}

OutputFile = Annotated[
    Path | None,
    typer.Option(
        "--output", "-o", metavar="FILE", help="Write to this file; its extension sets the format."
    ),
]


def format_option(formats: Sequence[str]) -> Any:
    return typer.Option("--format", metavar="FORMAT", help=f"One of {', '.join(formats)}.")


class Output:
    """Made before the work starts, so that a mistake in the options costs no waiting."""

    def __init__(
        self,
        path: Path | None,
        form: str | None,
        formats: Sequence[str],
        inputs: Iterable[str | Path | None] = (),
    ) -> None:
        self.path = None if str(path) == "-" else path
        suffix = self.path.suffix.lower().lstrip(".") if self.path else "txt"
        wishes = [form.lower()] if form else _BY_SUFFIX.get(suffix, (suffix,))
        if not (possible := [wish for wish in wishes if wish in formats]):
            what = f"'{form}' is not a format" if form else f"The extension of {path} is no format"
            raise InputError(f"{what} of this command. Give --format {', '.join(formats)}.")
        self.format = possible[0]
        if self.path:
            _check_destination(self.path, [Path(it) for it in inputs if it and not is_address(it)])

    def write(self, text: str) -> None:
        if self.path is None:
            sys.stdout.write(text)
            return
        # Excel takes a CSV file for UTF-8 only if it starts with a byte order mark.
        marked = self.format == "csv" and not text.isascii()
        content = text.encode("utf-8-sig" if marked else "utf-8", errors="replace")
        try:
            if self.path.exists() and not self.path.is_file():  # A device or a pipe.
                self.path.write_bytes(content)
            else:
                _replace(self.path.resolve(), content)
        except OSError as error:
            raise InputError(
                f"Could not write {self.path} ({error.strerror}). Any earlier file of that name "
                "is unchanged. Close programs that have it open, or choose another place."
            ) from error
        say(f"Wrote {self.path}")


def _check_destination(path: Path, inputs: list[Path]) -> None:
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file to write.")
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {path.parent}. Make it first.")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise InputError(f"Cannot write {path}: permission denied. Choose another place.")
    if path.exists() and any(each.exists() and each.samefile(path) for each in inputs):
        raise InputError(f"{path} is also an input and would be lost. Choose another name.")
    if path.is_file() and _belongs_to_a_library(path):
        raise InputError(f"{path} holds a library, which would be lost. Choose another name.")


def _belongs_to_a_library(path: Path) -> bool:
    import sqlite3

    from claimsift.library.storage import is_library
    from claimsift.reserved import library_of

    try:
        return is_library(library_of(path))
    except sqlite3.Error:
        return False


def _replace(path: Path, content: bytes) -> None:
    # Not from `tempfile`: on Windows a file made in its folders stays readable by one user.
    partial = path.with_name(f".unfinished-{secrets.token_hex(8)}")
    try:
        with partial.open("xb") as file:
            if path.exists():
                partial.chmod(path.stat().st_mode)
            file.write(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
