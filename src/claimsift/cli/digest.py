"""`claimsift digest` and `claimsift history`"""

from typing import Annotated

import typer

from claimsift.cli.console import say
from claimsift.cli.hardware_options import Device, Threads
from claimsift.cli.library_options import File
from claimsift.cli.output import Output, OutputFile, format_option

FORMATS = ("table", "json", "html", "markdown")
TermIndex = Annotated[
    str, typer.Option(metavar="CODE", help="The language of the headings: en or ar.")
]


def digest(
    since: Annotated[
        str | None,
        typer.Option(
            metavar="DAY",
            help="What was said from YYYY-MM-DD, today, yesterday, 7d or 2w on, or all. "
            "Without it: what came in the last 24 hours.",
        ),
    ] = None,
    until: Annotated[str | None, typer.Option(metavar="DAY", help="The last day.")] = None,
    speaker: Annotated[str | None, typer.Option(metavar="NAME", help="Only this speaker.")] = None,
    source: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Part of a feed's name or of a title.")
    ] = None,
    words: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Only sentences with all these words.")
    ] = None,
    subject: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only this subject, such as health.")
    ] = None,
    top: Annotated[int, typer.Option(min=1, metavar="N", help="How many claims.")] = 25,
    search: Annotated[
        bool, typer.Option(help="First search what has not been held against the fact-checks.")
    ] = True,
    library: File = None,
    output: OutputFile = None,
    form: Annotated[str | None, format_option(FORMATS)] = None,
    language: TermIndex = "en",
    threads: Threads = None,
    device: Device = None,
) -> None:
    """The day's best claims across transcripts, and the rated ones that were said again."""
    from claimsift import api
    from claimsift.reports.digests import checked_language, digest_as

    out, language = Output(output, form, FORMATS, [library]), checked_language(language)
    found = api.digest(
        library=library,
        since=since,
        until=until,
        speaker=speaker,
        source=source,
        words=words,
        subject=subject,
        top=top,
        search=search,
    )
    out.write(digest_as(out.format, found, language))
    if not found.transcripts:
        say(
            "Give --since 7d or --since all for earlier ones."
            if found.other_transcripts
            else "There are no transcripts yet. Run `claimsift library follow ADDRESS --as speech`."
        )


def history(
    claim: Annotated[str, typer.Argument(metavar="CLAIM", help="The claim, in quotes.")],
    library: File = None,
    output: OutputFile = None,
    form: Annotated[str | None, format_option(FORMATS)] = None,
    language: TermIndex = "en",
    threads: Threads = None,
    device: Device = None,
) -> None:
    """Who said a claim and when, across all transcripts, and who has rated it."""
    from claimsift import api
    from claimsift.reports.digests import checked_language, digest_as

    out, language = Output(output, form, FORMATS, [library]), checked_language(language)
    out.write(digest_as(out.format, api.history(claim, library=library), language))
