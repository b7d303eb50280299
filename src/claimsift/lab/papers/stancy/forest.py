"""A fitted random forest as plain arrays, since scikit-learn can only pickle one."""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestClassifier


class Forest(NamedTuple):
    """The nodes of all trees in one sequence. A leaf is its own child."""

    roots: NDArray[np.int64]
    left: NDArray[np.int64]
    right: NDArray[np.int64]
    feature: NDArray[np.int64]
    threshold: NDArray[np.float64]
    shares: NDArray[np.float64]

    @classmethod
    def of(cls, fitted: RandomForestClassifier) -> Self:
        trees = [estimator.tree_ for estimator in fitted.estimators_]
        sizes = [tree.node_count for tree in trees]
        roots = np.cumsum([0, *sizes[:-1]])

        def joined(name: str) -> NDArray[Any]:
            return np.concatenate([getattr(tree, name) for tree in trees])

        leaf = joined("children_left") < 0
        left, right = (
            np.where(leaf, np.arange(len(leaf)), joined(side) + roots.repeat(sizes))
            for side in ("children_left", "children_right")
        )
        feature = np.where(leaf, 0, joined("feature"))
        return cls(roots, left, right, feature, joined("threshold"), joined("value")[:, 0])

    def probabilities(self, features: NDArray[np.float32]) -> NDArray[np.float64]:
        nodes = np.tile(self.roots, (len(features), 1))
        while (self.left[nodes] != nodes).any():
            values = np.take_along_axis(features, self.feature[nodes], axis=1)
            nodes = np.where(values <= self.threshold[nodes], self.left[nodes], self.right[nodes])
        return np.asarray(self.shares[nodes].mean(axis=1))
