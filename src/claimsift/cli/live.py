"""`claimsift live`"""

import signal
from contextlib import ExitStack
from typing import Annotated

import typer

from claimsift.cli.console import say
from claimsift.cli.hardware_options import Device, Threads
from claimsift.cli.library import File
from claimsift.cli.output import Output, format_option
from claimsift.cli.reading_options import Language
from claimsift.cli.signals import handling

FORMATS = ("table", "jsonl")


def live(
    file: Annotated[
        str, typer.Argument(metavar="[FILE]", help="A growing file, or - for standard input.")
    ] = "-",
    title: Annotated[
        str | None, typer.Option(metavar="TEXT", help="What the desk calls this transcript.")
    ] = None,
    library: File = None,
    model: Annotated[
        str | None, typer.Option(metavar="DIR", help="Another ranker than the default.")
    ] = None,
    form: Annotated[str | None, format_option(FORMATS)] = None,
    language: Language = None,
    threads: Threads = None,
    device: Device = None,
) -> None:
    """Score a transcript while it grows. A desk on the same library shows it as it comes."""
    from claimsift.desk.live.follower import Follower
    from claimsift.desk.live.following import followed
    from claimsift.desk.live.printing import Printer
    from claimsift.desk.models import Models
    from claimsift.library.storage import default_path
    from claimsift.loading import folder_for
    from claimsift.reading import ReadOptions, files
    from claimsift.records.documents import Document
    from claimsift.reports.places import file_name
    from claimsift.reports.terminal import printable

    printer = Printer(Output(None, form, FORMATS).format)
    language = ReadOptions(language=language).language
    texts, name, path = followed(file), files.name_of(file), library or default_path()
    document = Document(
        name=printable(file_name(name)), title=title and printable(title), sentences=()
    )
    models = Models([folder_for("worthiness", model)] if model else [])
    with ExitStack() as until_closed, Follower(path, models, printer) as follower:
        # A signal only asks to stop, so that the last sentence is not lost.
        for number in (signal.SIGINT, signal.SIGTERM):
            until_closed.enter_context(handling(number, follower.stop.set))
        say(f"Following {name} into the library {path}. Ctrl-C ends it.")
        follower.follow(texts, document, language)
