"""`claimsift stance`"""

from typing import Annotated, Literal

import typer

from claimsift.cli.hardware_options import Device, Threads
from claimsift.cli.output import DATA, Output, OutputFile, format_option
from claimsift.errors import InputError


def stance(
    claim: Annotated[str | None, typer.Argument(metavar="CLAIM", show_default=False)] = None,
    perspectives: Annotated[
        list[str] | None, typer.Argument(metavar="PERSPECTIVE...", show_default=False)
    ] = None,
    pairs: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="A table with the columns claim and perspective."),
    ] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show the phrases that decided each stance.")
    ] = False,
    units: Annotated[
        Literal["chunks", "words"], typer.Option(help="What counts as a phrase.")
    ] = "chunks",
    method: Annotated[
        Literal["deletion", "stancy"],
        typer.Option(help="Correct the phrases' weights by deleting them, or keep STANCY's."),
    ] = "deletion",
    model: Annotated[
        str | None, typer.Option(metavar="DIR", help="Another stance model than the default.")
    ] = None,
    output: OutputFile = None,
    form: Annotated[str | None, format_option(DATA)] = None,
    threads: Threads = None,
    device: Device = None,
) -> None:
    """Say whether each perspective supports the claim, opposes it or is neutral."""
    from claimsift import api
    from claimsift.reports.stances import stances_as

    out = Output(output, form, DATA, [pairs])
    if pairs is not None and claim is None:
        texts = _pairs_in(pairs)
    elif pairs is None and claim is not None and perspectives:
        texts = [(claim, perspective) for perspective in perspectives]
    else:
        raise InputError(
            "Give a claim and one or more perspectives, each in quotation marks, or --pairs FILE."
        )
    stances = api.stance_pairs(texts, explain=explain, units=units, method=method, model=model)
    out.write(stances_as(out.format, stances, explain))


def _pairs_in(file: str) -> list[tuple[str, str]]:
    """A bad row stops the run, because skipping it would shift every later result."""
    from claimsift.arguments import checked_text
    from claimsift.reading.files import name_of
    from claimsift.reading.tables import read_rows

    pairs = []
    for row in read_rows(file, ["claim", "perspective"]):
        place = f"{name_of(file)}, line {row.line}"
        if row.problem:
            raise InputError(f"{place}: {row.problem}. Correct or remove the line.")
        claim, perspective = (
            checked_text(row.cells.get(column, ""), f"{place}: the {column}")
            for column in ("claim", "perspective")
        )
        pairs.append((claim, perspective))
    if not pairs:
        raise InputError(f"{name_of(file)}: there are no rows under the header. Add some pairs.")
    return pairs
