"""`claimsift train`"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from claimsift.cli.console import say
from claimsift.errors import InputError, needs_extra


class Task(StrEnum):
    worthiness = "worthiness"
    stance = "stance"
    verification = "verification"
    indexing = "indexing"
    reading = "reading"
    grading = "grading"


def train(
    task: Annotated[
        Task, typer.Argument(help="The ranker, stance model, verifier, indexer, reader or grader.")
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="Folder for the new model.")
    ],
    file: Annotated[
        str | None,
        typer.Argument(
            metavar="[FILE]",
            help="Your labels: a table of text and label, or of claim, perspective and stance.",
        ),
    ] = None,
    model: Annotated[
        str | None,
        typer.Option(metavar="DIR", help="The model to start from, or a ranker's trained teacher."),
    ] = None,
    recipe: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A recipe to follow instead of ours.")
    ] = None,
) -> None:
    """Train a model on your labels, or from a recipe. If stopped, the same command carries on."""
    from claimsift.checking.loading import folder_for
    from claimsift.lab.training.labels import read_labels
    from claimsift.reports.tables import figures_table

    carries_on = task is Task.worthiness or (
        recipe and task in (Task.stance, Task.verification, Task.grading)
    )
    if (file and recipe) or (model and not (file or carries_on)):
        raise InputError("Give a FILE of labels, with --model if you wish, or a --recipe.")
    if file and task not in (Task.worthiness, Task.stance):
        raise InputError(
            f"The model for {task} is trained from a recipe, not from a FILE of labels."
        )
    # Before torch is imported, so that a mistake in the file costs no waiting.
    rows = read_labels(task.value, file) if file is not None else None
    start = folder_for(task.value, model) if model else None
    with needs_extra("lab", "Training"):
        from claimsift.lab.training import fine_tuning, run
    if rows:
        figures, heading = fine_tuning.train_on(task.value, rows, output, start), "Held-out rows"
    else:
        figures, heading = run.train(task.value, output, recipe, start), "Development data"
    print(figures_table(figures, heading), end="")
    say(f"Saved. Use it with --model {output}")
