"""The text distortion paper's tables, from whichever results there are."""

from itertools import groupby

from claimsift.lab.papers.distortion.scores import MEASURES
from claimsift.lab.papers.runs import Results
from claimsift.lab.papers.tables import Table

NAMES = {
    "char-knn": "Distortion, character 4-grams",
    "without-distortion": "… without distortion",
    "without-cues": "… without cues",
    "without-entities": "… without entities",
    "word-knn": "Distortion, words",
    "best-of-grid": "Best of the grid",
    "svm": "Word SVM",
    "length": "Longest first",
    "random": "Random order",
}
PUBLISHED_TUNING = {"char-knn": "0.234", "word-knn": "0.157", "svm": "0.163"}
PUBLISHED_ENGLISH = "0.1130"
PUBLISHED_ARABIC = "0.0585"


def tables(results: Results) -> dict[str, Table]:
    english = {name: result["test"] for name, result in results.items() if "test" in result}
    arabic = results.get("arabic", {})
    return {
        "choices": _choices(results),
        "table-3": _table_3(results),
        "grid": _grid(results),
        "table-4": _rankings(
            "Table 4: the English test set",
            english | results.get("baselines", {}),
            PUBLISHED_ENGLISH,
        ),
        "arabic": _rankings(
            "Arabic, leaving one debate out",
            arabic.get("rankings", {}),
            f"{PUBLISHED_ARABIC} (other data)",
        ),
        "coverage": _coverage(arabic.get("coverage", {})),
        "entities": Table(
            "Sentences with an entity: Arabic against the English originals",
            ["Precision", "Recall", "F1"],
            [[f"{score:.3f}" for score in arabic["entities"].values()]] if arabic else [],
        ),
        "times": Table(
            "Time taken",
            ["Step", "CPU seconds"],
            [[name, result["cpu_seconds"]] for name, result in results.items()],
        ),
    }


def _choices(results: Results) -> Table:
    rows = [
        [
            *trial["choice"].values(),
            *(
                f"{score:.4f}"
                for name in ("char-knn", "word-knn")
                for score in trial[name].values()
            ),
        ]
        for trial in results.get("choices", {}).get("tried", ())
    ]
    scores = [f"{grams}, {data}" for grams in ("Char", "Word") for data in ("left out", "test")]
    header = ["Counted in", "Counting", "Unseen words", *scores]
    return Table("How frequencies are counted (MAP)", header, rows)


def _table_3(results: Results) -> Table:
    rows = [
        [
            title,
            *(results[name]["settings"].get(key, "") for key in ("K", "C")),
            f"{results[name]['left_out']:.4f}",
            "{mean:.3f} ({min:.3f} to {max:.3f})".format(**results[name]["random_fifths"]),
            PUBLISHED_TUNING.get(name, ""),
        ]
        for name, title in NAMES.items()
        if name in results
    ]
    header = ["System", "K", "C", "One debate left out", "Random fifths", "Published"]
    return Table("Table 3: average precision on the training debates", header, rows)


def _grid(results: Results) -> Table:
    cells = sorted(results["grid"]["cells"] if "grid" in results else [])
    by_c = sorted(cells, key=lambda cell: cell[1])
    rows = [
        [C, *(f"{score:.4f}" for *_, score in row)]
        for C, row in groupby(by_c, key=lambda cell: cell[1])
    ]
    columns = dict.fromkeys(f"{grams} K={K}" for grams, _, K, _ in cells)
    return Table("The grid over K and C (MAP)", ["C", *columns], rows)


def _rankings(title: str, rankings: dict[str, dict[str, float]], published: str) -> Table:
    rows = [
        [
            system,
            published if name == "char-knn" else "",
            *(f"{rankings[name][measure]:.4f}" for measure in MEASURES),
        ]
        for name, system in NAMES.items()
        if name in rankings
    ]
    return Table(title, ["System", "Published MAP", *MEASURES], rows)


def _coverage(lists: dict[str, dict[str, int]]) -> Table:
    rows = [
        [
            name,
            count["entries"],
            f"{count['translated']} ({count['translated'] / max(count['entries'], 1):.1%})",
            f"{count['translated_uses'] / max(count['uses'], 1):.1%}",
        ]
        for name, count in lists.items()
    ]
    header = ["List", "Entries", "Model-translated", "Share of uses in the English originals"]
    return Table("Coverage of the Arabic cue lists", header, rows)
