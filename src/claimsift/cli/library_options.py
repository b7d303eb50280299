"""What the `library` commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from claimsift.api import Library

File = Annotated[
    Path | None,
    typer.Option("--library", metavar="DB", help="The library file; yours unless given."),
]
TableTitle = Annotated[
    str | None, typer.Option(metavar="TEXT", help="What a table counts, with its unit.")
]
TablePlace = Annotated[
    str | None, typer.Option(metavar="NAME", help="Where a table's figures are from.")
]


def opened_library(path: Path | None, create: bool = False) -> Library:
    from claimsift.api import Library
    from claimsift.library.storage import default_path

    return Library(path or default_path(), create=create)
