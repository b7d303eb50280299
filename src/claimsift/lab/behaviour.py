"""What the models do when one thing in a text changes, and whether explanations are faithful."""

import tomllib
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

import numpy as np

from claimsift.checking.checker import Checker
from claimsift.lab.datasets.model_labelled import written_speech
from claimsift.languages.detection import language_name, language_of
from claimsift.records.claims import Stance
from claimsift.records.documents import Sentence
from claimsift.stances.deletion import without
from claimsift.stances.judging import Method
from claimsift.stances.phrases import chunks

CASES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
SMALL_CHANGE = 0.1

Figures = dict[str, dict[str, float]]
Case = list[tuple[str, str, str]]
"""Claims and passages with their stances. A case passes if all of them are given."""


def stance_cases() -> dict[str, list[Case]]:
    return {
        "negating the claim flips the stance": [
            [(claim, passage, "supports"), (negated, passage, "opposes")]
            for claim, negated, passage in CASES["negation"]
        ],
        "another figure or year opposes": [
            [(claim.format(same), passage, "supports"), (claim.format(other), passage, "opposes")]
            for claim, same, other, passage in CASES["figures"]
        ],
        "the same subject alone is neutral": [
            [(claim, passage, "neutral")] for claim, passage in CASES["same_subject"]
        ],
    }


def stance_behaviour(checker: Checker) -> Figures:
    passed = defaultdict(list)
    for check, cases in stance_cases().items():
        judged = iter(checker.stances([pair[:2] for case in cases for pair in case]))
        for case in cases:
            right = [next(judged).stance == stance for *_, stance in case]
            passed[_in_language(check, case[0][1])].append(all(right))
    return _counted(passed)


def ordering_behaviour(checker: Checker) -> Figures:
    passed = defaultdict(list)
    for texts in CASES["claim_over_figure"]:
        claim, talk = checker.models.scores([Sentence(index=0, text=text) for text in texts])
        for check, holds in (
            ("a claim with no figure outranks talk with one", claim > talk),
            ("a claim with no figure reaches 0.5", claim >= 0.5),
            ("talk with a figure stays under 0.5", talk < 0.5),
        ):
            passed[_in_language(check, texts[0])].append(bool(holds))
    return _counted(passed)


def on_written_speech(checker: Checker) -> Figures:
    """Invented speech from other countries that the English ranker did not train on."""
    texts, grades = map(np.array, zip(*written_speech("dev"), strict=True))
    called = checker.models.scores([Sentence(index=0, text=text) for text in texts.tolist()]) >= 0.5
    return _counted(
        {
            "a clear claim in written speech reaches 0.5": called[grades >= 3].tolist(),
            "talk in written speech stays under 0.5": (~called[grades == 0]).tolist(),
        }
    )


def ranking_behaviour(checker: Checker) -> Figures:
    changes = defaultdict(list)
    for template in CASES["swaps"]["sentences"]:
        for names in CASES["swaps"]["names"]:
            if template.isascii() == names[0].isascii():
                texts = [template.format(name) for name in names]
                both = [Sentence(index=0, text=text[0].upper() + text[1:]) for text in texts]
                check = f"another party or name moves the score by under {SMALL_CHANGE}"
                first, second = checker.models.scores(both)
                changes[_in_language(check, template)].append(float(abs(first - second)))
    return {
        check: {
            "cases": len(each),
            "passed": sum(change < SMALL_CHANGE for change in each),
            "mean change": round(float(np.mean(each)), 3),
        }
        for check, each in changes.items()
    }


def faithfulness(
    checker: Checker, pairs: Sequence[tuple[str, str]], method: Method
) -> dict[str, float]:
    """How far the stance's probability moves when the top phrase, or a random one, is deleted.

    It covers the pairs that take a side and have three phrases or more. For the random phrase it
    takes the mean over all of them, the top one included.
    """
    sided = [(s.claim, s.perspective) for s in checker.stances(pairs) if s.stance != "neutral"]
    stances = [s for s in checker.stances(sided, chunks, method) if len(s.phrases) >= 3]
    shortened = [(s.claim, without(s.perspective, phrase)) for s in stances for phrase in s.phrases]
    judged = iter(checker.stances(shortened))
    moves = [[_moved(stance, next(judged)) for _ in stance.phrases] for stance in stances]
    top, any_one = fmean(each[0] for each in moves), fmean(map(fmean, moves))
    figures = {"top phrase": top, "random phrase": any_one, "ratio": top / any_one}
    return {"cases": len(stances)} | {name: round(value, 3) for name, value in figures.items()}


def _counted(passed: dict[str, list[bool]]) -> Figures:
    return {check: {"cases": len(each), "passed": sum(each)} for check, each in passed.items()}


def _moved(before: Stance, after: Stance) -> float:
    first, second = (getattr(each.probabilities, before.stance) for each in (before, after))
    return float(abs(first - second))


def _in_language(check: str, text: str) -> str:
    return f"{check}, {language_name(language_of(text))}"
