"""`claimsift batch`"""

from pathlib import Path
from typing import Annotated

import typer

from claimsift.cli.console import say, warn
from claimsift.cli.reading_options import (
    Encoding,
    Language,
    Place,
    SpeakerColumn,
    SpeechModel,
    TextColumn,
)
from claimsift.errors import InputError, needs_extra
from claimsift.fetching import is_address

FAILURES_SHOWN = 20
_PANEL = "Reading"


def batch(
    source: Annotated[
        str, typer.Argument(metavar="INPUT", help="A folder of documents or Parquet files.")
    ],
    output: Annotated[Path, typer.Argument(metavar="OUTPUT", help="A folder for the Parquet.")],
    library: Annotated[
        Path | None, typer.Option(metavar="DB", help="Match the top claims against this library.")
    ] = None,
    top: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="How many claims of each document to match."),
    ] = None,
    place: Place = None,
    model: Annotated[
        str | None, typer.Option(metavar="DIR", help="Another ranker than the default.")
    ] = None,
    address: Annotated[
        str | None, typer.Option(metavar="HOST:PORT", help="A Ray cluster to join, or auto.")
    ] = None,
    workers: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="One for each core unless given.")
    ] = None,
    text_column: TextColumn = None,
    speaker_column: SpeakerColumn = None,
    document_column: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="The Parquet column that says which document a row belongs to.",
            rich_help_panel=_PANEL,
        ),
    ] = None,
    split: Annotated[
        bool,
        typer.Option(
            "--split",
            help="Each Parquet row is a whole text, to be cut into sentences.",
            rich_help_panel=_PANEL,
        ),
    ] = False,
    language: Language = None,
    speech_model: SpeechModel = None,
    encoding: Encoding = None,
) -> None:
    """Rank an archive on Ray and write Parquet. If it is stopped, the same command carries on."""
    from claimsift.arguments import checked_label
    from claimsift.checking.loading import folder_for
    from claimsift.reading import ReadOptions

    if is_address(source):
        raise InputError(
            f"{source}: an archive is read from a folder, which every worker can reach. "
            "For addresses, use `claimsift rank`."
        )
    if top and not library:
        raise InputError("--top says how many claims to match, so it needs --library.")
    reading = ReadOptions(
        text_column=text_column,
        speaker_column=speaker_column,
        language=language,
        speech_model=speech_model,
        encoding=encoding,
    )
    with needs_extra("ray", "Ranking an archive"):
        from claimsift.batch import job
        from claimsift.batch.output import FAILURES
        from claimsift.batch.settings import Settings

        settings = Settings(
            input=Path(source).resolve(),
            reading=reading,
            document_column=document_column,
            split=split,
            model=folder_for("worthiness", model).resolve() if model else None,
            library=library and library.resolve(),
            top=top,
            place=checked_label(place, "The place"),
        )
        summary = job.run(settings, output.resolve(), address, workers)
    warn(cause for _, cause in summary.failures[:FAILURES_SHOWN])
    if not summary.files:
        raise InputError(f"No file of {source} could be read. See {output / FAILURES}.")
    say(f"Files ranked in {output}: {summary.files:,}, of which earlier: {summary.earlier:,}.")
    if summary.failures:
        say(f"Failures: {len(summary.failures):,}, listed in {output / FAILURES}.")
