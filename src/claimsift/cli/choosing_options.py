"""The options that narrow a list of claims."""

from typing import Annotated

import typer

NONE_FITS = "No sentence is of that mode, kind or subject."

Modes = Annotated[
    list[str] | None,
    typer.Option(
        "--mode",
        metavar="MODE",
        help="Only what is stated, promised, reported, denied or asked. Repeat for more.",
    ),
]
Kinds = Annotated[
    list[str] | None,
    typer.Option(
        "--kind",
        metavar="KIND",
        help="Only a level, change, record, comparison, average, total, streak or other. "
        "Repeat for more.",
    ),
]
Subjects = Annotated[
    list[str] | None,
    typer.Option(
        "--subject",
        metavar="NAME",
        help='Only this subject, such as health or "Fishing: quotas, trawlers". Repeat for more.',
    ),
]
