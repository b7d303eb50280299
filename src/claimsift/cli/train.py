"""`claimsift train`"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from claimsift.cli.console import say
from claimsift.errors import needs_extra


class Task(StrEnum):
    worthiness = "worthiness"
    stance = "stance"


def train(
    task: Annotated[Task, typer.Argument(help="The ranker, or the English stance model.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="Folder for the new model.")
    ],
    recipe: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A recipe to follow instead of ours.")
    ] = None,
) -> None:
    """Train a model from a recipe. If it is stopped, the same command carries on."""
    with needs_extra("lab", "Training"):
        from claimsift.lab.training.run import train as train_model
    from claimsift.reports.tables import figures_table

    print(figures_table(train_model(task.value, output, recipe), "Development data"), end="")
    say(f"Saved. Use it with --model {output}")
