"""`claimsift live`"""

import signal
from contextlib import ExitStack
from functools import partial
from typing import Annotated

import typer

from claimsift.cli.console import say
from claimsift.cli.hardware_options import Device, Threads
from claimsift.cli.library_options import File
from claimsift.cli.output import Output, format_option
from claimsift.cli.reading_options import Date, Language, Place, Speaker
from claimsift.cli.signals import handling

FORMATS = ("table", "jsonl")


def live(
    file: Annotated[
        str, typer.Argument(metavar="[FILE]", help="A growing file, or - for standard input.")
    ] = "-",
    title: Annotated[
        str | None, typer.Option(metavar="TEXT", help="What the desk calls this transcript.")
    ] = None,
    date: Date = None,
    place: Place = None,
    speaker: Speaker = None,
    new: Annotated[
        bool, typer.Option("--new", help="Start another transcript, even for the same file.")
    ] = False,
    library: File = None,
    model: Annotated[
        str | None, typer.Option(metavar="DIR", help="Another ranker than the default.")
    ] = None,
    form: Annotated[str | None, format_option(FORMATS)] = None,
    language: Language = None,
    threads: Threads = None,
    device: Device = None,
) -> None:
    """Score a transcript while it grows. A desk on the same library shows it as it comes.

    The same command carries on the same transcript after it was stopped or killed.
    """
    from claimsift.arguments import checked_date, checked_label
    from claimsift.checking.models import Models
    from claimsift.desk.live.incoming_text import IncomingText
    from claimsift.desk.live.printing import Printer
    from claimsift.desk.live.stream_checker import StreamChecker
    from claimsift.library.storage import default_path
    from claimsift.reading import ReadOptions
    from claimsift.records.documents import Document
    from claimsift.reports.places import file_name
    from claimsift.reports.terminal import printable

    printer = Printer(Output(None, form, FORMATS).format)
    language = ReadOptions(language=language).language
    source, path = IncomingText(file), library or default_path()
    document = Document(
        name=printable(file_name(source.name)),
        title=title and printable(title),
        sentences=(),
        date=checked_date(date),
        place=checked_label(place, "The place"),
        speaker=checked_label(speaker, "The speaker"),
    )
    with ExitStack() as until_closed, StreamChecker(path, Models(model), printer) as checker:
        # A signal only asks to stop, so that the last sentence is not lost.
        for number in (signal.SIGINT, signal.SIGTERM):
            stop = partial(checker.stop, on_purpose=number == signal.SIGINT)
            until_closed.enter_context(handling(number, stop))
        transcript = checker.open(source, document, new)
        say(f"Following {source.name} into the library {path}. Ctrl-C ends it.")
        if transcript.sentences:
            say(
                f"Carrying on transcript {transcript.id} after sentence "
                f"{transcript.sentences - 1}. Give --new to start another."
            )
        checker.check(source, transcript.id, language)
