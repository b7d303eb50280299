"""The command line. Each command is a module that imports its heavy parts only when it runs."""

import gc
import io
import os
import sys
from typing import Annotated

import typer

from claimsift.cli import (
    batch,
    check,
    digest,
    evaluate,
    library,
    live,
    models,
    people,
    rank,
    read,
    reproduce,
    serve,
    stance,
    train,
)
from claimsift.cli.console import reporting, say
from claimsift.cli.signals import stopping_in_order
from claimsift.errors import ClaimsiftError

_RESEARCH = "For researchers"

app = typer.Typer(
    help="Find the claims worth checking in a debate, speech or article, and the evidence.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    *(check.check, rank.rank, stance.stance, read.read, serve.serve, live.live),
    *(digest.digest, digest.history, batch.batch),
):
    app.command()(command)
app.add_typer(library.app, name="library")
app.add_typer(people.app, name="people")
app.add_typer(models.app, name="models")
app.command(rich_help_panel=_RESEARCH)(train.train)
app.add_typer(evaluate.app, name="evaluate", rich_help_panel=_RESEARCH)
app.add_typer(reproduce.app, name="reproduce", rich_help_panel=_RESEARCH)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"claimsift {version('claimsift')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    # A table is millions of small objects, which the default would go through again and again.
    gc.set_threshold(50_000)
    # After each product NumPy's threads would spin for a while, on the cores that the models need.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "8")
    # Windows would write a pipe in its legacy code page, which has no Arabic.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        with stopping_in_order(), reporting():
            app()
    except (ClaimsiftError, OSError) as error:
        say(f"Error: {error}")
        sys.exit(2)
