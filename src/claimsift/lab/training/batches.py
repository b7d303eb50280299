"""Training batches with little padding."""

from collections.abc import Iterable, Sequence

import numpy as np


def by_length(
    lengths: Sequence[int],
    batch_size: int,
    rng: np.random.Generator,
    together: Iterable[tuple[int, int]] = (),
) -> list[list[int]]:
    """Batches of indices of about one length, in random order.

    The lengths are blurred a little, so that a batch's members change from epoch to epoch.
    Two indices in `together` share a batch, which can then be one over its size.
    """
    groups = {index: [index] for index in range(len(lengths))}
    for first, second in together:
        groups[first] += groups.pop(second)
    members = list(groups.values())
    longest = np.array([max(lengths[index] for index in group) for group in members])
    batches: list[list[int]] = []
    for place in np.argsort(longest * rng.uniform(0.95, 1.05, len(members))):
        if not batches or len(batches[-1]) >= batch_size:
            batches.append([])
        batches[-1] += members[place]
    return [batches[index] for index in rng.permutation(len(batches))]
