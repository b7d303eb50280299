"""Training batches with little padding."""

from collections.abc import Sequence

import numpy as np


def by_length(lengths: Sequence[int], batch_size: int, rng: np.random.Generator) -> list[list[int]]:
    """Batches of indices of about one length, in random order.

    The lengths are blurred a little, so that a batch's members change from epoch to epoch.
    """
    blurred = np.asarray(lengths) * rng.uniform(0.95, 1.05, len(lengths))
    order = np.argsort(blurred).tolist()
    batches = [order[start : start + batch_size] for start in range(0, len(order), batch_size)]
    return [batches[index] for index in rng.permutation(len(batches))]
