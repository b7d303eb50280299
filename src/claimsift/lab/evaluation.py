"""Benchmarks of any ranker or stance classifier, through the same code that users run."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from claimsift.checking.checker import Checker
from claimsift.errors import InputError
from claimsift.lab import behaviour, evidence, matching, metrics, ranking, speeches
from claimsift.lab.datasets import stance
from claimsift.lab.datasets.stance import Pair
from claimsift.lab.libraries import early_debates_library, politifact_library
from claimsift.stances import STANCES

Figures = dict[str, dict[str, float]]

RANKING_SETS = (
    "clef2018-test",
    "clef2019-test",
    "clef2018-arabic",
    "ct24-english",
    "ct24-arabic",
    "assignments",
    "subjects",
)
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


def ranking_figures(checker: Checker, names: Sequence[str], split: str = "test") -> Figures:
    """The checker's library, if it has one, is to hold PolitiFact's checks."""
    figures: Figures = {}
    for name in _known(names, RANKING_SETS if split == "test" else ranking.DEVELOPMENT_SETS):
        if name == "assignments":
            figures |= ranking.list_figures(checker, split)
        elif name == "subjects":
            figures |= ranking.subject_figures(split)
        else:
            figures[name] = ranking.pick_figures(checker, name)
    return {name: {k: round(v, 3) for k, v in row.items()} for name, row in figures.items()}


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
