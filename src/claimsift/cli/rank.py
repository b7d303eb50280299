"""`claimsift rank`"""

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from claimsift import progress
from claimsift.arguments import checked_date, refuse_if_essential
from claimsift.cli.choosing_options import NONE_FITS, Kinds, Modes, Subjects
from claimsift.cli.console import say, warn
from claimsift.cli.hardware_options import Device, Threads
from claimsift.cli.output import DATA, Output, OutputFile, format_option
from claimsift.cli.reading_options import (
    Date,
    Encoding,
    Language,
    Speaker,
    SpeakerColumn,
    SpeechModel,
    TextColumn,
)
from claimsift.errors import InputError

if TYPE_CHECKING:
    from claimsift.checking.wanted import Wanted
    from claimsift.records.claims import RankedSentence
    from claimsift.records.documents import Document

    Ranking = Callable[[Document], tuple[list[RankedSentence], Iterable[RankedSentence]]]
    """It gives the whole ranking, and the part that was asked for."""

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
    library: Annotated[
        Path | None,
        typer.Option(metavar="DB", help="Raise what is near this library's earlier fact-checks."),
    ] = None,
    date: Date = None,
    speaker: Speaker = None,
    mode: Modes = None,
    kind: Kinds = None,
    subject: Subjects = None,
    by_subject: Annotated[
        bool, typer.Option("--by-subject", help="Give each its subject, and group a table by them.")
    ] = False,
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
    from claimsift import reading
    from claimsift.reading.speakers import spoken_by
    from claimsift.reports.sentences import rankings_as

    paths, day, wanted = reading.sources_in(files), checked_date(date), None
    out = Output(output, form, FORMATS, [*paths, library])
    if out.format in ("html", "clef") and len(paths) > 1:
        raise InputError(
            f"The {out.format} format holds one file, not {len(paths)}. Use json or csv."
        )
    if library or mode or kind or subject or by_subject:
        from claimsift.checking.wanted import Wanted

        wanted = Wanted.asked(mode, kind, subject, by_subject)
    options = reading.ReadOptions(
        text_column=text_column,
        speaker_column=speaker_column,
        language=language,
        speech_model=speech_model,
        encoding=encoding,
    )
    shown = top or (ROWS_ON_A_SCREEN if out.format == "table" and not out.path else None)
    failures, rankings = {}, {}
    with ExitStack() as opened:
        ranking_of, followed = _ranking(model, library, wanted, opened)
        advance = opened.enter_context(progress.task("Ranking files", len(paths)))
        for path in paths:
            try:
                document = spoken_by(reading.read(str(path), options), speaker)
            except InputError as error:
                failures[str(path)] = str(error)
            else:
                warn(document.warnings)
                whole, fitting = ranking_of(
                    document := replace(document, date=day or document.date)
                )
                if out.format == "html":
                    page = _page(document, whole, fitting, top, followed)
                    fitting = ()
                rankings[document.name] = list(islice(fitting, shown and shown + 1))
            advance(1)
    if rankings and out.format == "html":
        out.write(page)
    elif rankings:
        best = {name: ranking[:shown] for name, ranking in rankings.items()}
        out.write(rankings_as(out.format, best, followed if by_subject else None))
        if not top and best != rankings:
            say(f"These are the best {shown}. For more, give --top N or -o FILE.")
        if (mode or kind or subject) and not any(rankings.values()):
            say(NONE_FITS)
    refuse_if_essential(failures, files, len(paths))
    warn(failures.values())


def _ranking(
    model: str | None, library: Path | None, wanted: Wanted | None, opened: ExitStack
) -> tuple[Ranking, list[str]]:
    """Return it with the names of the subjects that the library follows."""
    from claimsift.checking.models import Models
    from claimsift.ranking.ordering import ranked

    models = Models(ranker=model)
    if not wanted:
        # Not the whole Checker: importing it takes a tenth of the time that ranking a debate does.
        def alone(document: Document) -> tuple[list[RankedSentence], list[RankedSentence]]:
            whole = ranked(document.sentences, models.scores(document.sentences))
            return whole, whole

        return alone, []
    from claimsift.checking.checker import Checker, unfinished
    from claimsift.library.collection import Collection

    libraries = [opened.enter_context(Collection(library, create=False))] if library else []
    checker = Checker(models, libraries)
    warn(unfinished(checker.searched()))
    return (
        lambda document: (whole := checker.rank(document), checker.sift(document, whole, wanted)),
        [each.name for each in checker.followed()],
    )


def _page(
    document: Document,
    whole: list[RankedSentence],
    fitting: Iterable[RankedSentence],
    top: int | None,
    followed: list[str],
) -> str:
    from claimsift.checking.selection import report_of
    from claimsift.checking.term_index import TermIndex
    from claimsift.reports.page import as_html

    return as_html(report_of(TermIndex(document), whole, top, fitting), followed=followed)
