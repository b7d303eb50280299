"""`claimsift library`"""

import re
from dataclasses import replace
from typing import Annotated

import typer

from claimsift import progress
from claimsift.cli import following
from claimsift.cli.console import say, warn
from claimsift.cli.hardware_options import Device, Threads
from claimsift.cli.library_options import File, TablePlace, TableTitle, opened_library
from claimsift.cli.output import DATA, Output, OutputFile, format_option
from claimsift.cli.reading_options import (
    ClaimColumn,
    Encoding,
    Language,
    RatingColumn,
    SpeakerColumn,
    SpeechModel,
    TextColumn,
)
from claimsift.errors import InputError
from claimsift.records.statistics import MeasureKind
from claimsift.reports.terminal import printable

app = typer.Typer(help="Keep and search sources and earlier fact-checks.", no_args_is_help=True)

SEARCH_FORMATS = (*DATA, "trec")


@app.command()
def add(
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="Files, folders and addresses.")
    ],
    library: File = None,
    date: Annotated[
        str | None, typer.Option(metavar="YYYY-MM-DD", help="When these were said or published.")
    ] = None,
    title: TableTitle = None,
    place: TablePlace = None,
    text_column: TextColumn = None,
    speaker_column: SpeakerColumn = None,
    claim_column: ClaimColumn = None,
    rating_column: RatingColumn = None,
    encoding: Encoding = None,
    language: Language = None,
    speech_model: SpeechModel = None,
    threads: Threads = None,
    device: Device = None,
) -> None:
    """Add sources, transcripts, fact-checks and statistics. Unchanged files are passed over."""
    from collections import Counter

    from claimsift.library.collection import problems_of

    with opened_library(library, create=True) as opened:
        additions = opened.add(
            paths,
            date=date,
            title=title,
            place=place,
            text_column=text_column,
            speaker_column=speaker_column,
            claim_column=claim_column,
            rating_column=rating_column,
            encoding=encoding,
            language=language,
            speech_model=speech_model,
        )
    files = Counter(addition.status for addition in additions)
    if new := [addition for addition in additions if addition.status != "failed"]:
        passages, checks = sum(a.passages for a in new), sum(a.fact_checks for a in new)
        print(
            f"Files: {', '.join(f'{count:,} {status}' for status, count in files.items())}. "
            f"Passages in them: {passages:,}. Fact-checks: {checks:,}."
            + (f" Series: {series:,}." if (series := sum(a.series for a in new)) else "")
        )
    warn(problems_of(additions, paths))


for command in (following.follow, following.unfollow, following.update, following.following):
    app.command()(command)


@app.command("list")
def list_sources(
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PATH...]", help="Only these, with every measure of a table."),
    ] = None,
    library: File = None,
    output: OutputFile = None,
    form: Annotated[str | None, format_option(DATA)] = None,
) -> None:
    """Show the files in the library, and how each table was read."""
    from claimsift.library.measures import asking_again
    from claimsift.reports.hits import sources_as

    with opened_library(library) as opened:
        out = Output(output, form, DATA, [opened.path])
        out.write(sources_as(out.format, sources := opened.list(*paths or ())))
    warn(asking_again([source.name for source in sources if source.outdated]))
    if not sources:
        say(f"The library is empty. To fill it:\n{following.STARTERS}")


@app.command()
def correct(
    path: Annotated[str, typer.Argument(metavar="PATH", help="A table in the library.")],
    measure: Annotated[
        int | None,
        typer.Option(metavar="N", help="Its number in `library list`; all unless given."),
    ] = None,
    kind: Annotated[
        MeasureKind | None, typer.Option(help="A flow's periods add up; the others' do not.")
    ] = None,
    scale: Annotated[
        float | None, typer.Option(metavar="N", help="1000 if its cells are in thousands.")
    ] = None,
    unit: Annotated[
        str | None, typer.Option(metavar="TEXT", help="%, a currency, 'per 100,000' or number.")
    ] = None,
    projected_from: Annotated[
        str | None, typer.Option(metavar="PERIOD", help="The first projection, or none.")
    ] = None,
    reset: Annotated[bool, typer.Option("--reset", help="Forget earlier corrections.")] = False,
    library: File = None,
) -> None:
    """Say what a table's figures are, where it does not say so itself or was misread."""
    from claimsift.reports.hits import understanding_of

    if not (kind or unit or projected_from or reset) and scale is None:
        raise InputError("Give --kind, --scale, --unit, --projected-from or --reset.")
    with opened_library(library) as opened:
        source = opened.correct(
            path,
            measure=measure,
            kind=kind,
            scale=scale,
            unit=unit,
            projected_from=projected_from,
            reset=reset,
        )
    shown = tuple(each for each in source.understood if measure in (None, each.number))
    print(understanding_of(replace(source, understood=shown, measures=0)), end="")


@app.command()
def remove(
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="Files, folders and addresses.")
    ],
    library: File = None,
) -> None:
    """Take files out of the library. The files themselves are not touched."""
    with opened_library(library) as opened:
        for source in opened.remove(paths):
            say(f"Removed {source.name}")


@app.command()
def backup(
    destination: Annotated[
        str, typer.Argument(metavar="TO", help="A new file, or a folder for copies named by date.")
    ],
    library: File = None,
) -> None:
    """Copy the library with the desk's decisions and recordings. Safe while the desk runs."""
    with opened_library(library) as opened:
        copy = opened.backup(destination)
    warn(copy.problems)
    print(
        f"Wrote {printable(copy.path)}. Sources: {copy.sources:,}. "
        f"Transcripts: {copy.transcripts:,}. Decisions: {copy.decisions:,}. "
        f"Recordings: {copy.recordings:,}."
    )


@app.command()
def subjects(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[SUBJECT]...", help='Such as health or "Fishing: quotas, trawlers".'
        ),
    ] = None,
    none: Annotated[bool, typer.Option("--none", help="Follow no subject.")] = False,
    library: File = None,
) -> None:
    """Name the subjects to follow, in place of the present ones. With none, list those."""
    if names and none:
        raise typer.BadParameter("Give either subjects or --none.")
    with opened_library(library, create=bool(names)) as opened:
        if names or none:
            opened.follow_subjects(*names or ())
        followed = opened.subjects()
    print("".join(f"{printable(each)}\n" for each in followed), end="")
    if not followed:
        say("No subject is followed.")


@app.command()
def reindex(
    everything: Annotated[
        bool, typer.Option("--all", help="Also the passages and indexes that are up to date.")
    ] = False,
    library: File = None,
    model: Annotated[
        str | None, typer.Option(metavar="DIR", help="The desk's ranker, if not the default.")
    ] = None,
    threads: Threads = None,
    device: Device = None,
) -> None:
    """Rebuild what an upgrade has outdated, without the original files. If stopped, it goes on."""
    from contextlib import closing

    from claimsift.checking.models import Models
    from claimsift.library.storage import default_path
    from claimsift.newsroom.scoring import score_all_again
    from claimsift.newsroom.store import DeskFile

    models, path = Models(ranker=model), library or default_path()
    with opened_library(path) as opened, closing(DeskFile(path)) as desk:
        done = opened.reindex(everything=everything)
        counts = {
            "Sources cut into passages": done.sources,
            "Passages indexed": done.passages,
            "Fact-checks indexed": done.fact_checks,
            "Measures indexed": done.measures,
            "Transcripts scored": score_all_again(desk, models),
        }
    rebuilt = [f"{what}: {count:,}." for what, count in counts.items() if count]
    print(" ".join(rebuilt) or "The library is up to date. To rebuild it all the same, give --all.")


@app.command()
def search(
    text: Annotated[str | None, typer.Argument(metavar="TEXT", show_default=False)] = None,
    queries: Annotated[
        str | None, typer.Option(metavar="FILE", help="Many queries, each line: id TAB text.")
    ] = None,
    top: Annotated[int, typer.Option(min=1, metavar="N", help="Results for each query.")] = 5,
    library: File = None,
    output: OutputFile = None,
    form: Annotated[str | None, format_option(SEARCH_FORMATS)] = None,
    threads: Threads = None,
    device: Device = None,
) -> None:
    """List the closest fact-checks and passages, however weak. Relevance 0.5 is a match."""
    from claimsift.checking.relevance import MATCH
    from claimsift.reports.hits import hits_as

    if (text is None) == (queries is None):
        raise InputError("Give either a text in quotation marks or --queries FILE.")
    texts = _queries_in(queries) if queries is not None else {"1": text or ""}
    results = {}
    with opened_library(library) as opened, progress.task("Searching", len(texts)) as advance:
        out = Output(output, form, SEARCH_FORMATS, [queries, opened.path])
        for name, query in texts.items():
            results[name] = opened.search(query, top)
            advance(1)
    out.write(hits_as(out.format, results))
    if not any(hit.relevance >= MATCH for hits in results.values() for hit in hits):
        say("Nothing in the library is close enough to count as a match.")


def _queries_in(file: str) -> dict[str, str]:
    from claimsift.arguments import checked_text
    from claimsift.reading import files

    name, queries = files.name_of(file), dict[str, str]()
    for number, line in enumerate(files.decode(files.load(file), name).split("\n"), 1):
        key, _, text = map(_unquoted, line.partition("\t"))
        is_header = not queries and re.fullmatch(r"\w*id \w+", f"{key} {text}", re.IGNORECASE)
        if not line.strip() or is_header:
            continue
        if not key or not text or key in queries:
            cause = f"the id {key} is used twice" if key in queries else "it is not: id TAB text"
            raise InputError(f"{name}, line {number}: {cause}. Correct or remove the line.")
        queries[key] = checked_text(text, f"{name}, line {number}: the query")
    if not queries:
        raise InputError(f"{name}: it holds no queries. Write each on a line as: id TAB text.")
    return queries


def _unquoted(cell: str) -> str:
    """A spreadsheet quotes whole cells. A CSV reader would also take a query's opening quote."""
    quoted = re.fullmatch(r'"((?:[^"]|"")*)"', cell.strip())
    return quoted[1].replace('""', '"') if quoted else cell.strip()
