"""Ways to divide the labelled debates."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from sklearn.model_selection import train_test_split

from claimsift.lab.datasets.worthiness import Event


def rows(debates: Sequence[Event]) -> tuple[list[str], list[int]]:
    texts = [sentence.text for debate in debates for sentence in debate.sentences]
    return texts, [label for debate in debates for label in debate.labels]


def folds(debates: Sequence[Event]) -> Iterator[tuple[Event, list[Event]]]:
    """Each debate, with the others."""
    for held in debates:
        yield held, [debate for debate in debates if debate is not held]


def random_fifth(debates: Sequence[Event], seed: int) -> tuple[Event, list[Event]]:
    """A fifth of each debate as one file, with what is left of the debates."""
    held, others = [], []
    for debate in debates:
        rest, fifth = train_test_split(
            range(len(debate.labels)), test_size=0.2, stratify=debate.labels, random_state=seed
        )
        others.append(_part(debate, rest))
        held.append(_part(debate, fifth))
    sentences = tuple(sentence for part in held for sentence in part.sentences)
    return Event("a fifth", sentences, tuple(rows(held)[1])), others


def sample(debate: Event, each: int) -> Event:
    """The first few sentences of each class."""
    by_class = ([row for row, label in enumerate(debate.labels) if label == y] for y in (0, 1))
    return _part(debate, (row for numbers in by_class for row in numbers[:each]))


def _part(debate: Event, numbers: Iterable[int]) -> Event:
    kept = sorted(numbers)
    sentences = tuple(debate.sentences[row] for row in kept)
    return replace(debate, sentences=sentences, labels=tuple(debate.labels[row] for row in kept))
