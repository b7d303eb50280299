"""`claimsift reproduce stancy` and `claimsift reproduce distortion`"""

from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from claimsift.cli.console import say
from claimsift.errors import needs_extra

if TYPE_CHECKING:
    from claimsift.stances import StanceClassifier

app = typer.Typer(
    help="Train and measure a paper's systems, and print its tables.", no_args_is_help=True
)


class StancyPart(StrEnum):
    lstm = "lstm"
    esim = "esim"
    mlp = "mlp"
    wordattn = "wordattn"
    langfeat = "langfeat"
    bert_base = "bert-base"
    bert_cons = "bert-cons"
    phrases = "phrases"
    examples = "examples"


class DistortionPart(StrEnum):
    char_knn = "char-knn"
    word_knn = "word-knn"
    svm = "svm"
    ablation = "ablation"
    grid = "grid"
    arabic = "arabic"


class ScheduleName(StrEnum):
    short = "short"
    authors = "authors"


class CountedIn(StrEnum):
    training = "training"
    document = "document"


ONLY = "Do only this part. Repeat the option for several."
Output = Annotated[
    Path | None,
    typer.Option(
        "--output",
        "-o",
        metavar="DIR",
        help="Folder for the results and the saved systems; runs/PAPER unless given.",
    ),
]
Quick = Annotated[
    bool, typer.Option("--quick", help="Try everything on a few rows. The figures mean nothing.")
]


@app.command()
def stancy(
    only: Annotated[list[StancyPart] | None, typer.Option(help=ONLY)] = None,
    output: Output = None,
    quick: Quick = False,
    vectors: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="GloVe-format word vectors for lstm, esim and wordattn."),
    ] = None,
    schedule: Annotated[
        ScheduleName,
        typer.Option(help="BERT's schedule: 3 epochs, or the authors' 15 with their optimiser."),
    ] = ScheduleName.short,
    epochs: Annotated[int | None, typer.Option(min=1, help="Change BERT's epochs.")] = None,
    grid: Annotated[
        bool, typer.Option("--grid", help="Choose BERT's rate and batch size on the dev split.")
    ] = False,
    seed: Annotated[
        list[int] | None,
        typer.Option(min=0, max=2**32 - 1, help="Repeat for several; 42, 43 and 44 unless given."),
    ] = None,
    bert: Annotated[
        str | None, typer.Option(metavar="MODEL", help="Another BERT than bert-base-uncased.")
    ] = None,
    float32: Annotated[
        bool, typer.Option("--float32", help="Run BERT in float32, even where bfloat16 is faster.")
    ] = False,
) -> None:
    """STANCY (Popat et al. 2019). If it is stopped, the same command carries on."""
    with needs_extra("lab", "Reproducing STANCY"):
        from claimsift.lab.papers.pretrained import BERT
        from claimsift.lab.papers.runs import Run
        from claimsift.lab.papers.stancy.experiment import BERT_SCHEDULES, SEEDS, Experiment
        from claimsift.lab.papers.stancy.report import tables

    run = Run(output or _default_folder("stancy", quick), quick)
    chosen = BERT_SCHEDULES[schedule]
    Experiment(
        run,
        default_model=_default_classifier,
        schedule=replace(chosen, epochs=epochs or chosen.epochs),
        seeds=seed or (SEEDS[:1] if quick else SEEDS),
        grid=grid,
        bert=bert or BERT,
        vectors_file=vectors,
        float32=float32,
    ).carry_out(only or list(StancyPart))
    _show(run.write_tables(tables), run.folder)


@app.command()
def distortion(
    only: Annotated[list[DistortionPart] | None, typer.Option(help=ONLY)] = None,
    output: Output = None,
    quick: Quick = False,
    counted_in: Annotated[
        CountedIn | None,
        typer.Option(help="Where word frequencies come from; else chosen on the training data."),
    ] = None,
    recogniser: Annotated[
        str | None, typer.Option(metavar="MODEL", help="Another English entity recogniser.")
    ] = None,
    arabic_recogniser: Annotated[
        str | None,
        typer.Option(metavar="MODEL", help="An Arabic entity recogniser; else one is trained."),
    ] = None,
) -> None:
    """Text distortion (Ghanem et al. 2018). If it is stopped, the same command carries on."""
    with needs_extra("lab", "Reproducing text distortion"):
        from claimsift.lab.papers.distortion.experiment import Experiment
        from claimsift.lab.papers.distortion.report import tables
        from claimsift.lab.papers.pretrained import ENGLISH_RECOGNISER
        from claimsift.lab.papers.runs import Run

    run = Run(output or _default_folder("distortion", quick), quick)
    experiment = Experiment(run, recogniser or ENGLISH_RECOGNISER, arabic_recogniser, counted_in)
    experiment.carry_out(only or list(DistortionPart))
    _show(run.write_tables(tables), run.folder)


def _default_classifier() -> StanceClassifier:
    from claimsift.checking.models import Models

    return Models().classifier(frozenset({"en"}))


def _default_folder(paper: str, quick: bool) -> Path:
    return Path("runs", f"{paper}-quick" if quick else paper)


def _show(page: str, folder: Path) -> None:
    print(page, end="")
    say(f"Saved {folder / 'tables.md'}. Each folder in {folder / 'models'} is a --model.")
