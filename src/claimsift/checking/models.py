"""The models that a Checker runs with. Each loads when it is first needed, once for all threads."""

import logging
import threading
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from claimsift.checking.loading import (
    ModelName,
    folder_for,
    load_classifier,
    load_ranker,
)
from claimsift.fingerprints import fingerprint, of_code
from claimsift.languages.detection import language_name
from claimsift.ranking import Ranker
from claimsift.ranking.adapter import AdapterRanker
from claimsift.ranking.shipped import ShippedRankers
from claimsift.records.documents import Sentence
from claimsift.runtime.cards import card_fields, fingerprint_of, shipped_folders, shipped_for
from claimsift.stances import StanceClassifier

if TYPE_CHECKING:
    from claimsift.claims.reader import Reader

log = logging.getLogger(__name__)


class Models:
    """The shipped ones, unless others are given."""

    def __init__(
        self,
        ranker: ModelName | None = None,
        stance: ModelName | None = None,
        reader: Reader | None = None,
    ) -> None:
        self.reader = reader
        self._ranker = folder_for("worthiness", ranker) if ranker else None
        self._stance = folder_for("stance", stance) if stance else None
        self._loading: dict[Path, threading.Lock] = {}
        self._unread: set[str] = set()

    @cached_property
    def ranker(self) -> Ranker:
        return load_ranker(self._ranker)

    def load_rankers(self) -> None:
        if isinstance(self.ranker, ShippedRankers):
            self.ranker.load()

    def scores(
        self, sentences: Sequence[Sentence], so_far: Sequence[Sentence] | None = None
    ) -> NDArray[np.floating]:
        """In live mode these are the newest of all that were heard `so_far`."""
        if not sentences:
            return np.empty(0)
        if isinstance(self.ranker, AdapterRanker | ShippedRankers):
            return self.ranker.score(sentences, so_far)
        return self.ranker.score(sentences)

    def classifier(self, languages: frozenset[str]) -> StanceClassifier:
        folder = self._stance or shipped_for("stance", languages)
        if self._stance and (its := card_fields(folder).get("languages")):
            for code in sorted(languages - {*its, *self._unread}):
                self._unread.add(code)
                log.warning("%s was not trained on %s.", folder, language_name(code))
        # Without the lock, each thread that asks during the first load would load its own copy.
        with self._loading.setdefault(folder, threading.Lock()):
            return load_classifier(folder)

    @cached_property
    def ranking_fingerprint(self) -> str:
        if self._ranker:
            return fingerprint_of(self._ranker)
        return fingerprint(list(map(fingerprint_of, shipped_folders("worthiness"))))

    @cached_property
    def evidence_fingerprint(self) -> str:
        """Of all that decides the evidence for a claim, apart from what the library holds."""
        from claimsift.checking import relevance  # Ranking alone starts sooner without these.
        from claimsift.claims.offices import terms_of_office

        folders = [*shipped_folders(), relevance.FOLDER, *filter(None, [self._stance])]
        code = of_code("checking", "claims", "languages", "library", "stances")
        return fingerprint(code, terms_of_office(), list(map(fingerprint_of, folders)))
