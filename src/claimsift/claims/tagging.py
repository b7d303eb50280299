"""The tagger's last layers, and turning their scores into Parts.

The encoder reads a sentence once and marks anchors: the first word of each figure, or the predicate
of an assertion that has none. For each anchor, two small attention layers then give every word its
role, so that assertions can share words.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from claimsift.records.assertions import Flag, Kind, Mode, Parts

ROLES = (
    *("", "figure", "predicate", "baseline", "measure", "group"),
    *("actor", "place", "period", "since", "against"),
)
CLASSES = {"mode": get_args(Mode), "kind": get_args(Kind), "direction": (None, "up", "down")}
FLAGS = get_args(Flag)
OUTPUTS = (len(ROLES), *map(len, CLASSES.values()), len(FLAGS))
"""How many scores a word has for its role and, as the anchor, for each class and the flags."""
WIDTH, HEADS, LAYERS, FARTHEST = 128, 4, 2, 24
SEPARATOR = ", "
"""Between the stretches of a part that has several."""

Array = Any
"""Of NumPy or, in training, of torch. Only what both have is used."""
Offsets = tuple[int, int]
Marks = Sequence[tuple[str, int, int]]
"""Each role with its start and end in the sentence."""


class Guess(NamedTuple):
    """The probabilities for one sentence."""

    is_anchor: NDArray[np.float32]
    anchors: NDArray[np.int_]
    roles: NDArray[np.float32]
    """By anchor, word and role."""
    classes: NDArray[np.float32]
    """By anchor, those of each class and then of the flags."""


def scores_around(
    weights: Mapping[str, Array], words: Array, distances: Array, mask: Array
) -> Array:
    """Return [anchor, word, output] from [anchor, word, WIDTH] and each word's distance from it."""

    def dense(name: str, rows: Array) -> Array:
        return rows @ weights[f"{name}_weight"] + weights[f"{name}_bias"]

    def normalised(rows: Array) -> Array:
        rows = rows - rows.mean(axis=-1, keepdims=True)
        return rows / ((rows * rows).mean(axis=-1, keepdims=True) + 1e-5) ** 0.5

    def by_head(rows: Array) -> Array:
        return rows.reshape(*rows.shape[:2], HEADS, -1).swapaxes(1, 2)

    anchor = dense("anchor", (words * (distances == 0)[..., None]).sum(axis=1, keepdims=True))
    rows = words + anchor + weights["distance"][distances.clip(-FARTHEST, FARTHEST) + FARTHEST]
    for layer in range(LAYERS):
        even = normalised(rows)
        query, key, value = (by_head(dense(f"{name}{layer}", even)) for name in "qkv")
        attention = query @ key.swapaxes(2, 3) / math.sqrt(WIDTH / HEADS)
        attention = math.e ** attention.clip(-30, 30) * mask[:, None, None]
        context = attention / attention.sum(axis=-1, keepdims=True) @ value
        rows = rows + dense(f"o{layer}", context.swapaxes(1, 2).reshape(rows.shape))
        rows = rows + dense(f"down{layer}", dense(f"up{layer}", normalised(rows)).clip(min=0))
    return dense("out", normalised(rows))


def sharing(firsts: Sequence[int]) -> NDArray[np.float32]:
    """Return what to add to each word's log-odds of an anchor, given its first token.

    A token such as "9%" holds two words, of which one is the anchor, so each gets half the chance.
    """
    return np.log(np.bincount(firsts)[list(firsts)], dtype=np.float32)


def guess_of(is_anchor: NDArray[Any], anchors: NDArray[np.int_], scores: NDArray[Any]) -> Guess:
    """Return probabilities from the log-odds of anchors and the `scores_around` those."""
    roles, *classes, flags = np.split(scores, np.cumsum(OUTPUTS[:-1]), axis=-1)
    own = np.arange(len(anchors)), anchors
    chances = [*(_softmax(each[own]) for each in classes), _logistic(flags[own])]
    return Guess(_logistic(is_anchor), anchors, _softmax(roles), np.concatenate(chances, axis=-1))


def parts_in(text: str, words: Sequence[Offsets], guess: Guess) -> tuple[Parts, ...]:
    """Return the assertions in order. Of two anchors in one figure, the likelier stands."""
    found, taken = [], set[int]()
    for number in np.argsort(-guess.is_anchor[guess.anchors], kind="stable"):
        if (anchor := int(guess.anchors[number])) in taken:
            continue
        runs = _runs(guess.roles[number], anchor)
        taken.update(*(run for role, run in runs if anchor in run))
        *chances, flags = np.split(guess.classes[number], np.cumsum(OUTPUTS[1:-1]))
        _, kind, direction = chances
        amounts = {role for role, _ in runs} & {"figure", "baseline"}
        if CLASSES["kind"][kind.argmax()] == "change" and amounts == {"figure"}:
            # A change by some amount goes one way or the other.
            chances[-1] = np.insert(direction[1:] / direction[1:].sum(), 0, 0)
        classes = {
            name: values[int(its.argmax())]
            for (name, values), its in zip(CLASSES.items(), chances, strict=True)
        }
        marks = [(role, words[run[0]][0], words[run[-1]][1]) for role, run in runs]
        raised = tuple(flag for flag, chance in zip(FLAGS, flags, strict=True) if chance > 0.5)
        sure = round(float(min(its.max() for its in chances)), 2)
        found.append(marked(text, marks, flags=raised, confidence=sure, **classes))
    return tuple(sorted(found, key=lambda parts: parts.anchor))


def marked(text: str, marks: Marks, **classes: Any) -> Parts:
    """Return the Parts with these stretches of the text."""
    marks = sorted(marks, key=lambda mark: mark[1])
    starts = {role: start for role, start, _ in reversed(marks)}
    words: dict[str, Any] = {
        role: SEPARATOR.join(text[start:end] for its, start, end in marks if its == role)
        for role in starts
    }
    return Parts(
        start=marks[0][1],
        end=marks[-1][2],
        anchor=starts.get("figure", starts.get("predicate", marks[0][1])),
        **words,
        **classes,
    )


def _runs(roles: NDArray[np.float32], anchor: int) -> list[tuple[str, list[int]]]:
    """Return each stretch of words with one role. Only a group or a time may have several."""
    best = roles.argmax(1)
    best[anchor] = 1 + roles[anchor, 1:3].argmax()
    runs = [(role, list(run)) for role, run in groupby(range(len(best)), best.__getitem__) if role]

    def strength(role: int, run: list[int]) -> float:
        return math.inf if anchor in run else float(roles[run, role].max())

    strongest = dict(sorted(runs, key=lambda each: strength(*each)))
    return [
        (ROLES[role], run)
        for role, run in runs
        if (run is strongest[role] or ROLES[role] in ("group", "period", "since"))
        and (anchor in run or ROLES[role] not in ("figure", "predicate"))
    ]


def _softmax(scores: NDArray[Any]) -> NDArray[np.float32]:
    odds = np.exp(scores - scores.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True), np.float32)


def _logistic(log_odds: NDArray[Any]) -> NDArray[np.float32]:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2, np.float32)
