"""The options shared by every command that reads files, one for each field of ReadOptions."""

from typing import Annotated

import typer

_PANEL = "Reading"

TextColumn = Annotated[
    str | None,
    typer.Option(
        "--text-column",
        metavar="NAME",
        help="The column of a table that holds the text. Usual names are found without it.",
        rich_help_panel=_PANEL,
    ),
]
SpeakerColumn = Annotated[
    str | None,
    typer.Option(
        "--speaker-column",
        metavar="NAME",
        help="The column of a table that holds the speaker.",
        rich_help_panel=_PANEL,
    ),
]
ClaimColumn = Annotated[
    str | None,
    typer.Option(
        "--claim-column",
        metavar="NAME",
        help="The column of a table of fact-checks that holds the claim.",
        rich_help_panel=_PANEL,
    ),
]
RatingColumn = Annotated[
    str | None,
    typer.Option(
        "--rating-column",
        metavar="NAME",
        help="The column of a table of fact-checks that holds the rating.",
        rich_help_panel=_PANEL,
    ),
]
Encoding = Annotated[
    str | None,
    typer.Option(
        "--encoding",
        metavar="NAME",
        help="The encoding of text files, such as cp1251. Detected if not given.",
        rich_help_panel=_PANEL,
    ),
]
Language = Annotated[
    str | None,
    typer.Option(
        "--language",
        metavar="CODE",
        help="The language of the text or recording, such as en or ar. Detected if not given.",
        rich_help_panel=_PANEL,
    ),
]
SpeechModel = Annotated[
    str | None,
    typer.Option(
        "--speech-model",
        metavar="NAME",
        help="The Whisper model for recordings: tiny, base, small (the default) or a folder.",
        rich_help_panel=_PANEL,
    ),
]
Place = Annotated[
    str | None, typer.Option(metavar="NAME", help="What 'we' and 'this country' mean.")
]
Speaker = Annotated[
    str | None, typer.Option(metavar="NAME", help="Who speaks, in a text without labels.")
]
Date = Annotated[
    str | None,
    typer.Option(metavar="YYYY-MM-DD", help="When it was said, which gives 'last year' a meaning."),
]
