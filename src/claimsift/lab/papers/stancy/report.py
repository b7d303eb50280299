"""STANCY's tables, from whichever results there are."""

from itertools import zip_longest
from statistics import mean, stdev

from claimsift.lab.papers.measures import discordant, interval_of_mean, mcnemar
from claimsift.lab.papers.runs import Result, Results
from claimsift.lab.papers.stancy.examples import EXAMPLES
from claimsift.lab.papers.stancy.scores import right_answers
from claimsift.lab.papers.tables import Table

PUBLISHED = {
    "LSTM": (63.42, 58.80, 61.02, 56.99, 61.67, 59.24, 60.20, 60.24, 60.13),
    "ESIM": (64.38, 61.32, 62.81, 58.53, 61.67, 60.06, 61.46, 61.50, 61.44),
    "MLP": (64.53, 60.98, 62.71, 58.50, 62.14, 60.26, 61.51, 61.56, 61.48),
    "WordAttn": (64.43, 63.43, 63.93, 59.40, 60.45, 59.92, 62.07, 62.03, 62.04),
    "LangFeat": (63.74, 75.05, 68.94, 64.75, 51.77, 57.53, 64.24, 63.41, 63.23),
    "BERT_BASE": (78.43, 80.08, 79.25, 76.95, 75.12, 76.02, 77.69, 77.60, 77.63),
    "BERT_CONS": (79.05, 84.64, 81.75, 81.14, 74.65, 77.76, 80.09, 79.65, 79.95),
}
HUMAN = (91.3, 90.6, 90.9)
PUBLISHED_P = 4.985e-4


def tables(results: Results) -> dict[str, Table]:
    return {
        "table-2": _table_2(results),
        "consistency": _consistency(results),
        "epochs": _epochs(results),
        "table-3": _table_3(results),
        "examples": _examples(results),
        "grid": _grid(results),
        "runs": _runs(results),
    }


def _by_seed(results: Results, system: str) -> dict[int, Result]:
    prefix = system.lower().replace("_", "-")
    found = (result for name, result in results.items() if name.startswith(prefix))
    return dict(sorted((result["settings"]["seed"], result) for result in found))


def _table_2(results: Results) -> Table:
    rows: list[list[str]] = []
    for system, published in PUBLISHED.items():
        if runs := _by_seed(results, system):
            ours = map(mean, zip(*(run["row"] for run in runs.values()), strict=True))
            source = f"ours, mean of {len(runs)}" if len(runs) > 1 else "ours"
            rows.append([system, source, *(f"{figure:.2f}" for figure in ours)])
            rows.append(["", "published", *(f"{figure:.2f}" for figure in published)])
    if rows:
        rows.append(["Human", "published", *[""] * 6, *map(str, HUMAN)])
    columns = [f"{side} {name}" for side in ("Sup.", "Opp.", "Macro") for name in ("P", "R", "F1")]
    return Table("Table 2: the Perspectrum test split", ["System", "Source", *columns], rows)


def _consistency(results: Results) -> Table:
    base, cons = _by_seed(results, "BERT_BASE"), _by_seed(results, "BERT_CONS")
    rows, scores = [], []
    for seed in (seed for seed in base if seed in cons):
        first, second = base[seed]["row"][-1], cons[seed]["row"][-1]
        only = discordant(right_answers(base[seed]), right_answers(cons[seed]))
        scores.append((first, second, second - first))
        rows.append([f"seed {seed}", *_compared(first, second), *only, f"{mcnemar(*only):.2g}"])
    if len(scores) > 1:
        spreads = (f"{mean(each):.2f} ± {stdev(each):.2f}" for each in zip(*scores, strict=True))
        rows.append(["mean ± s.d.", *spreads, "", "", ""])
        ends = map(interval_of_mean, zip(*scores, strict=True))
        rows.append(
            ["95% interval", *(f"{low:.2f} to {high:.2f}" for low, high in ends), *[""] * 3]
        )
    if scores:
        published = _compared(PUBLISHED["BERT_BASE"][-1], PUBLISHED["BERT_CONS"][-1])
        rows.append(["published", *published, "", "", f"{PUBLISHED_P:.2g}"])
    header = ["Run", "BERT_BASE", "BERT_CONS", "Gain", "Only BASE right", "Only CONS right"]
    return Table("Does the consistency loss help? (macro-F1)", [*header, "McNemar p"], rows)


def _compared(base: float, cons: float) -> list[str]:
    return [f"{base:.2f}", f"{cons:.2f}", f"{cons - base:+.2f}"]


def _epochs(results: Results) -> Table:
    curves = {
        name: dict(zip(range(result["settings"]["epochs"], 0, -1), scores[::-1], strict=False))
        for name, result in results.items()
        # A run that an older claimsift began lacks the figures of its first epochs, or all.
        if name.startswith("bert-") and (scores := result.get("dev_f1_by_epoch"))
    }
    epochs = sorted({epoch for curve in curves.values() for epoch in curve})
    rows = [
        [name, *(f"{curve[epoch]:.1f}" if epoch in curve else "" for epoch in epochs)]
        for name, curve in curves.items()
    ]
    return Table("Macro-F1 on the dev split, by epoch", ["Run", *map(str, epochs)], rows)


def _table_3(results: Results) -> Table:
    columns = {
        f"{label} {units}": [
            f"{phrase} ({change:.2f})" for phrase, change in results["phrases"][units][side].items()
        ]
        for side, label in (("opposes", "Opposing"), ("supports", "Supporting"))
        for units in ("words", "chunks")
        if "phrases" in results
    }
    rows = list(zip_longest(*columns.values(), fillvalue=""))
    return Table("Table 3: top phrases, with their mean Δ", list(columns), rows)


def _examples(results: Results) -> Table:
    steps = {"BERT_CONS": "examples-bert-cons", "Default model": "examples-default"}
    models = {model: results[step] for model, step in steps.items() if step in results}
    rows = [
        [
            example.difficulty,
            example.topic,
            f"{example.split} {example.row}",
            next(iter(models.values()))["truth"][number],
            *(
                f"{m['stances'][number]} ({m['probabilities'][number]:.2f})"
                for m in models.values()
            ),
        ]
        for number, example in enumerate(EXAMPLES)
        if models
    ]
    header = ["Difficulty", "Topic", "Row", "Label", *models]
    return Table("The examples of section 4.2", header, rows)


def _grid(results: Results) -> Table:
    keys = ("system", "learning_rate", "batch_size")
    rows = [
        [*(result["settings"][key] for key in keys), f"{result['dev_f1']:.2f}"]
        for name, result in results.items()
        if name.startswith("grid-")
    ]
    return Table("The grid, on the dev split", ["System", "Rate", "Batch", "Macro-F1"], rows)


def _runs(results: Results) -> Table:
    rows = [
        [
            name,
            _schedule(result),
            *(f"{result[key]:.2f}" for key in ("dev_f1", "accuracy", "unseen_f1")),
            f"{result['last_epoch_loss']:.3f}" if "last_epoch_loss" in result else "",
            ", ".join(result[key] for key in ("device", "precision") if key in result),
            f"{result['cpu_seconds'] / 60:.1f}",
        ]
        for name, result in results.items()
        if "row" in result
    ]
    if "phrases" in results:
        rows.append(["phrases", *[""] * 6, f"{results['phrases']['cpu_seconds'] / 60:.1f}"])
    header = ["Run", "Schedule", "Dev F1", "Test accuracy", "Unseen F1", "Loss", "Device"]
    return Table("Runs", [*header, "CPU minutes"], rows)


def _schedule(result: Result) -> str:
    settings = result["settings"]
    if "trees" in settings:
        return f"{settings['trees']} trees, leaves of {result['leaf_size']} or more"
    return (
        f"epoch {result['kept_epoch']} of {settings['epochs']}, "
        f"rate {settings['learning_rate']:g}, batch {settings['batch_size']}"
    )
