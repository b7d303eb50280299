"""`claimsift rank`"""

from typing import Annotated

import typer

from claimsift import progress
from claimsift.arguments import refuse_if_essential
from claimsift.cli.console import say, warn
from claimsift.cli.hardware_options import Device, Threads
from claimsift.cli.output import DATA, Output, OutputFile, format_option
from claimsift.cli.reading_options import (
    Encoding,
    Language,
    Speaker,
    SpeakerColumn,
    SpeechModel,
    TextColumn,
)
from claimsift.errors import InputError

FORMATS = (*DATA, "html", "clef")
ROWS_ON_A_SCREEN = 25


def rank(
    files: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE...", help="Files, folders, addresses, or - for standard input."
        ),
    ],
    top: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Keep the best N of each file. A screen gets 25."),
    ] = None,
    speaker: Speaker = None,
    model: Annotated[
        str | None, typer.Option(metavar="DIR", help="Another ranker than the default.")
    ] = None,
    output: OutputFile = None,
    form: Annotated[str | None, format_option(FORMATS)] = None,
    text_column: TextColumn = None,
    speaker_column: SpeakerColumn = None,
    language: Language = None,
    speech_model: SpeechModel = None,
    encoding: Encoding = None,
    threads: Threads = None,
    device: Device = None,
) -> None:
    """Rank sentences by how much they deserve a check."""
    # Not the whole Checker: importing it takes a tenth of the time that ranking a debate does.
    from claimsift import reading
    from claimsift.checking.models import Models
    from claimsift.ranking.ordering import ranked
    from claimsift.reading.speakers import spoken_by
    from claimsift.reports.sentences import rankings_as

    paths = reading.sources_in(files)
    out = Output(output, form, FORMATS, paths)
    if out.format in ("html", "clef") and len(paths) > 1:
        raise InputError(
            f"The {out.format} format holds one file, not {len(paths)}. Use json or csv."
        )
    options = reading.ReadOptions(
        text_column=text_column,
        speaker_column=speaker_column,
        language=language,
        speech_model=speech_model,
        encoding=encoding,
    )
    failures, rankings = {}, {}
    with progress.task("Ranking files", len(paths)) as advance:
        for path in paths:
            try:
                document = reading.read(str(path), options)
            except InputError as error:
                failures[str(path)] = str(error)
            else:
                warn(document.warnings)
                said = (document := spoken_by(document, speaker)).sentences
                rankings[document.name] = ranked(said, Models(ranker=model).scores(said))
            advance(1)
    if rankings and out.format == "html":
        from claimsift.checking.selection import report_of
        from claimsift.checking.term_index import TermIndex
        from claimsift.reports.checks import report_as

        out.write(report_as("html", report_of(TermIndex(document), rankings[document.name], top)))
    elif rankings:
        shown = top or (ROWS_ON_A_SCREEN if out.format == "table" and not out.path else None)
        out.write(rankings_as(out.format, {name: r[:shown] for name, r in rankings.items()}))
        if shown and not top and any(len(ranking) > shown for ranking in rankings.values()):
            say(f"These are the best {shown}. For more, give --top N or -o FILE.")
    refuse_if_essential(failures, files, len(paths))
    warn(failures.values())
