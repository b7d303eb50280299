"""`claimsift read`"""

from typing import Annotated

import typer

from claimsift.cli.console import warn
from claimsift.cli.output import DATA, Output, OutputFile, format_option
from claimsift.cli.reading_options import Encoding, Language, SpeakerColumn, SpeechModel, TextColumn


def read(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A file, an address, or - for standard input.")
    ],
    output: OutputFile = None,
    form: Annotated[str | None, format_option(DATA)] = None,
    text_column: TextColumn = None,
    speaker_column: SpeakerColumn = None,
    language: Language = None,
    speech_model: SpeechModel = None,
    encoding: Encoding = None,
) -> None:
    """Show the sentences, speakers and times as they were understood."""
    from claimsift import reading
    from claimsift.reports.sentences import document_as

    out = Output(output, form, DATA, [file])
    options = reading.ReadOptions(
        text_column=text_column,
        speaker_column=speaker_column,
        language=language,
        speech_model=speech_model,
        encoding=encoding,
    )
    document = reading.read(file, options)
    warn(document.warnings)
    out.write(document_as(out.format, document))
