"""`claimsift library follow`, `unfollow`, `update` and `following`"""

from collections.abc import Sequence
from dataclasses import fields
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from claimsift.cli.console import say, warn
from claimsift.cli.hardware_options import Device, Threads
from claimsift.cli.library_options import File, TablePlace, TableTitle, opened_library
from claimsift.cli.output import DATA, Output, OutputFile, format_option
from claimsift.cli.reading_options import (
    ClaimColumn,
    Encoding,
    RatingColumn,
    SpeakerColumn,
    SpeechModel,
    TextColumn,
)
from claimsift.errors import InputError
from claimsift.records.following import Followed, Update
from claimsift.reports.terminal import printable

if TYPE_CHECKING:
    from claimsift.api import Library

STARTERS = """\
  claimsift library follow fact-checks --language en,ar   published fact-checks (a 200 MB download)
  claimsift library follow statistics                     headline World Bank indicators
  claimsift library add PATH                              your own files, folders and addresses"""
PROBLEMS_SHOWN = 10


class Role(StrEnum):
    SOURCES = "sources"
    SPEECH = "speech"


Limit = Annotated[
    int | None,
    typer.Option(min=1, metavar="N", help="Pages to fetch of each feed; 200 unless given."),
]
WordsOnly = Annotated[
    bool,
    typer.Option(
        "--words-only", help="Leave a long feed's vectors to `library reindex` or the desk."
    ),
]


def follow(
    target: Annotated[
        str,
        typer.Argument(
            metavar="WHAT", help="An address, a folder, google:SITE, fact-checks or statistics."
        ),
    ],
    role: Annotated[
        Role, typer.Option("--as", help="As speech, new items become transcripts to check.")
    ] = Role.SOURCES,
    language: Annotated[
        list[str] | None,
        typer.Option(
            metavar="CODE",
            help="Keep only fact-checks in these, such as en,ar. For speech: what is spoken.",
        ),
    ] = None,
    publisher: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="Keep only fact-checks by this name or site. Repeatable."
        ),
    ] = None,
    title: TableTitle = None,
    place: TablePlace = None,
    limit: Limit = None,
    words_only: WordsOnly = False,
    library: File = None,
    text_column: TextColumn = None,
    speaker_column: SpeakerColumn = None,
    claim_column: ClaimColumn = None,
    rating_column: RatingColumn = None,
    encoding: Encoding = None,
    speech_model: SpeechModel = None,
    threads: Threads = None,
    device: Device = None,
) -> None:
    """Take a feed, sitemap, table, publisher or folder now, and again at every update."""
    speech, languages = role is Role.SPEECH, language or []
    with opened_library(library, create=True) as opened:
        done = opened.follow(
            target,
            speech=speech,
            languages=() if speech else languages,
            publishers=publisher or (),
            title=title,
            place=place,
            limit=limit,
            words_only=True,
            language=",".join(languages) if speech and languages else None,
            text_column=text_column,
            speaker_column=speaker_column,
            claim_column=claim_column,
            rating_column=rating_column,
            encoding=encoding,
            speech_model=speech_model,
        )
        print(_summary(done), end="", flush=True)
        _finish(opened, [done], words_only)
    if done.error:
        raise InputError(
            f"{done.error}\nIt stays followed: `claimsift library update` tries again, and "
            "`claimsift library unfollow` forgets it."
        )


def unfollow(
    names: Annotated[
        list[str], typer.Argument(metavar="WHAT...", help="As `library following` lists them.")
    ],
    keep: Annotated[bool, typer.Option("--keep", help="Keep the sources that it brought.")] = False,
    library: File = None,
) -> None:
    """Stop following, and take out the sources that it brought. Transcripts stay."""
    with opened_library(library) as opened:
        for name in names:
            followed = opened.unfollow(name, keep=keep)
            stay = keep or followed.speech
            say(
                f"No longer following {followed.name}. What it brought "
                + ("stays in the library." if stay else "was taken out of the library.")
            )


def update(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[WHAT]...", help="All unless given.")
    ] = None,
    limit: Limit = None,
    words_only: WordsOnly = False,
    library: File = None,
    output: OutputFile = None,
    form: Annotated[str | None, format_option(DATA)] = None,
    threads: Threads = None,
    device: Device = None,
) -> None:
    """Fetch what has changed in all that is followed. One that fails does not stop the others."""
    with opened_library(library) as opened:
        out = Output(output, form, DATA, [opened.path])
        updates = opened.update(names or [], limit=limit, words_only=True)
        table = out.format == "table"
        out.write("".join(map(_summary, updates)) if table else _data(out.format, updates, Update))
        if not updates:
            say(f"Nothing is followed yet. To fill the library:\n{STARTERS}")
        _finish(opened, updates, words_only)
    if errors := {each.name: each.error for each in updates if each.error}:
        lines = (f"{name}: {error.removeprefix(f'{name}: ')}" for name, error in errors.items())
        raise InputError("\n".join(lines))


def following(
    library: File = None,
    output: OutputFile = None,
    form: Annotated[str | None, format_option(DATA)] = None,
) -> None:
    """Show what is followed, with each one's last success or error."""
    with opened_library(library) as opened:
        out, followed = Output(output, form, DATA, [opened.path]), opened.following()
    out.write(_table(followed) if out.format == "table" else _data(out.format, followed, Followed))
    if not followed:
        say(f"Nothing is followed yet. To fill the library:\n{STARTERS}")


def _finish(library: Library, updates: Sequence[Update], words_only: bool) -> None:
    for each in updates:
        warn(each.problems[:PROBLEMS_SHOWN])
        if (more := len(each.problems) - PROBLEMS_SHOWN) > 0:
            warn([f"{each.name}: and {more:,} more."])
    if missing := library.without_vectors():
        say(
            f"The library can be searched now, {missing:,} of its records by their words only. "
            + ("" if words_only else "Their vectors are being made, which is safe to stop. ")
            + "`claimsift library reindex`, the next update or a running desk makes the rest."
        )
        if not words_only:
            library.reindex()


def _summary(done: Update) -> str:
    changes = {"new": done.added, "changed": done.changed, "removed": done.removed}
    held = {"Passages": done.passages, "Fact-checks": done.fact_checks, "Series": done.series}
    outcome = ", ".join(f"{count:,} {how}" for how, count in changes.items() if count)
    if done.status != "updated":
        status = "being updated by another program" if done.status == "busy" else done.status
        outcome = f"{outcome}, then {status}" if outcome else status
    parts = [f"{done.name}: {outcome}."]
    parts += (f"{what}: {count:,}." for what, count in held.items() if count)
    parts += [f"Left for the next update: {done.waiting:,}."] * bool(done.waiting)
    parts += [f"Unread: {done.unread:,}."] * bool(done.unread)
    return printable(" ".join(parts)) + "\n"


def _data(form: str, records: Sequence[object], kind: type[Followed | Update]) -> str:
    from claimsift.reports.data import as_data, record

    return as_data(form, list(map(record, records)), [field.name for field in fields(kind)])


def _table(followed: Sequence[Followed]) -> str:
    from claimsift.reports.tables import table

    headings = "Following", "Kind", "Only", "Items", "Waiting", "Unread", "Fact-checks", "Series"
    rows = (
        (
            each.name,
            f"{each.kind or ''}{' as speech' * each.speech}".strip(),
            ", ".join(each.languages + each.publishers),
            *(
                count or None
                for count in (each.items, each.waiting, each.unread, each.fact_checks, each.series)
            ),
            _moment(each.succeeded),
        )
        for each in followed
    )
    notes = (
        printable(f"\n{each.name} {what} at {_moment(each.checked)}:\n  {text}\n")
        for each in followed
        for what, text in (("failed", each.error), ("had problems", "\n  ".join(each.problems[:3])))
        if text
    )
    return table((*headings, "Last success"), rows) + "".join(notes) if followed else ""


def _moment(time: str | None) -> str:
    return f"{time[:10]} {time[11:16]} UTC" if time else "never"
