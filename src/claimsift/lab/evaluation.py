"""Benchmarks of any ranker or stance classifier, through the same code that users run."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from claimsift.checking.checker import Checker
from claimsift.errors import InputError
from claimsift.lab import behaviour, evidence, matching, metrics, speeches
from claimsift.lab.datasets import stance, worthiness
from claimsift.lab.datasets.files import fetch
from claimsift.lab.datasets.stance import Pair
from claimsift.lab.libraries import early_debates_library, politifact_library
from claimsift.lab.metrics import READ_BY_AN_EDITOR
from claimsift.reading import read
from claimsift.stances import STANCES

Figures = dict[str, dict[str, float]]

RANKING_SETS = ("clef2018-test", "clef2019-test", "clef2018-arabic", "ct24-english", "ct24-arabic")
EVIDENCE_SETS = ("averitec", "wice", "stray", "arabic", "transcripts")
SPEECH_SETS = ("sides", "repeats")
PAIRS_EXPLAINED = 150


def _unseen_perspectrum() -> list[Pair]:
    seen = {text for pair in stance.perspectrum("train") for text in pair[:2]}
    return [pair for pair in stance.perspectrum("test") if seen.isdisjoint(pair[:2])]


STANCE_SETS: dict[str, Callable[[], list[Pair]]] = {
    "perspectrum": partial(stance.perspectrum, "test"),
    "perspectrum-unseen": _unseen_perspectrum,
    "perspectrum-mismatched": lambda: stance.mismatched(stance.perspectrum("test")),
    "climate-fever": partial(stance.climate_fever, "test"),
    "fever-symmetric": stance.fever_symmetric,
    "ans": partial(stance.ans, "test"),
}


def ranking_figures(checker: Checker, names: Sequence[str]) -> Figures:
    figures: Figures = {}
    for name in _known(names, RANKING_SETS):
        sampled = name.startswith("ct24-")
        part = f"{name.removeprefix('ct24-')}_dev-test"
        events = [worthiness.ct24(part)] if sampled else worthiness.events(name)
        labels = [event.labels for event in events]
        documents = [e.sentences if sampled else read(fetch(e.name)).sentences for e in events]
        scores = [checker.models.scores(sentences) for sentences in documents]
        lengths = [[len(s.text) for s in sentences] for sentences in documents]
        row = {
            **_with_interval(labels, scores),
            "random": float(np.mean([metrics.random_average_precision(each) for each in labels])),
            "length": metrics.mean_average_precision(labels, lengths),
        }
        # Checkers pick a few of the claims in a whole debate, so a cut means little there.
        if sampled:
            row["F1 at 0.5"] = metrics.class_scores(labels[0], scores[0] >= 0.5, 1).f1
        else:
            shares = map(partial(metrics.share_in_top, READ_BY_AN_EDITOR), labels, scores)
            row[f"picks in the top {READ_BY_AN_EDITOR}"] = fmean(shares)
        figures[name] = {measure: round(value, 3) for measure, value in row.items()}
    return figures


def stance_figures(checker: Checker, names: Sequence[str]) -> Figures:
    sets = {name: STANCE_SETS[name]() for name in _known(names, tuple(STANCE_SETS))}
    texts = list({(p.claim, p.perspective): None for pairs in sets.values() for p in pairs})
    rows = {
        (judged.claim, judged.perspective): [getattr(judged.probabilities, s) for s in STANCES]
        for judged in checker.stances(texts)
    }
    return {
        name: _of_stances(
            np.array([p.stance for p in pairs]), np.array([rows[p[:2]] for p in pairs])
        )
        for name, pairs in sets.items()
    }


def behaviour_figures(checker: Checker) -> Figures:
    figures = behaviour.ranking_behaviour(checker) | behaviour.ordering_behaviour(checker)
    figures |= behaviour.on_written_speech(checker) | behaviour.stance_behaviour(checker)
    for name in ("perspectrum", "ans"):
        pairs = [pair[:2] for pair in STANCE_SETS[name]()]
        sample = random.Random(0).sample(pairs, PAIRS_EXPLAINED)
        check = f"deleting a phrase, {name}"
        figures[check] = behaviour.faithfulness(checker, sample, "deletion")
        figures[f"{check}, STANCY's weights"] = behaviour.faithfulness(checker, sample, "stancy")
    return figures


def evidence_figures(
    checker: Checker, names: Sequence[str], split: str, path: Path | None
) -> Figures:
    """`path` is for PolitiFact's checks. Only its development events have transcripts."""
    figures: Figures = {}
    for name in _known(names, EVIDENCE_SETS):
        if name == "transcripts":
            with politifact_library(path) as library:
                figures |= matching.transcript_figures(library)
        elif name == "stray":
            with evidence.wice(split).library() as pages, early_debates_library() as debates:
                figures |= evidence.stray_figures({"WiCE's pages": pages, "older debates": debates})
        elif name == "arabic":
            figures |= matching.arabic_figures(split)
        else:
            pool = {"averitec": evidence.averitec, "wice": evidence.wice}[name](split)
            figures[f"{name}, {split}"] = evidence.passage_figures(pool, checker.models)
    return figures


def speech_figures(
    checker: Checker, names: Sequence[str], split: str, path: Path | None
) -> Figures:
    figures: Figures = {}
    if "sides" in (names := _known(names, SPEECH_SETS)):
        figures |= speeches.side_figures(split, checker.models)
    if "repeats" in names:
        with politifact_library(path) as library:
            figures |= speeches.repeat_figures(library, split)
    return figures


def _with_interval(
    labels: Sequence[Sequence[int]], scores: Sequence[NDArray[np.floating]]
) -> dict[str, float]:
    """Sentences are drawn again within each file."""
    files = [(np.array(picked), scored) for picked, scored in zip(labels, scores, strict=True)]

    def measure(drawn: list[NDArray[np.int64]]) -> float:
        parts = ((file[0][at], file[1][at]) for file, at in zip(files, drawn, strict=True))
        return float(np.mean([metrics.average_precision(*part) for part in parts]))

    low, high = metrics.interval(measure, list(map(len, labels)))
    return {"MAP": metrics.mean_average_precision(labels, scores), "from": low, "to": high}


def _of_stances(truth: NDArray[np.str_], rows: NDArray[np.floating]) -> dict[str, float]:
    figures = {"pairs": len(truth), **metrics.stance_figures(truth.tolist(), rows)}
    if (sided := truth != "neutral").any():
        actual, side = truth[sided], np.take(STANCES, rows[sided, :2].argmax(1))
        ends = metrics.interval(
            lambda drawn: metrics.macro_f1(actual[drawn[0]], side[drawn[0]], STANCES[:2]),
            [len(actual)],
        )
        figures["two-way F1 from"], figures["to"] = (round(100 * end, 1) for end in ends)
        error = metrics.calibration_error(rows.max(1), np.take(STANCES, rows.argmax(1)) == truth)
        figures["calibration error"] = round(error, 3)
    return figures


def _known(names: Sequence[str], known: Sequence[str]) -> Sequence[str]:
    if unknown := [name for name in names if name not in known]:
        raise InputError(f"There is no data set '{unknown[0]}'. Choose from {', '.join(known)}.")
    return names or known
