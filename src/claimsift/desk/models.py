"""The models that a desk runs with, shared by all its threads."""

import threading
from collections.abc import Iterable
from importlib.metadata import version

from claimsift.loading import ModelName, by_task, folder_of, load_classifier, load_ranker
from claimsift.runtime.cards import CARD
from claimsift.stances import StanceClassifier


class Models:
    def __init__(self, chosen: Iterable[ModelName] = ()) -> None:
        named = by_task(chosen)
        self.ranker = load_ranker(named.get("worthiness"))
        self._stance = named.get("stance")
        self._loading = {language: threading.Lock() for language in ("en", "ar")}
        trained = (folder_of(self._stance) / CARD).stat().st_mtime_ns if self._stance else ""
        self.signature = f"{version('claimsift')} {trained}"
        """Changes when the evidence for a claim might."""

    def classifier(self, language: str) -> StanceClassifier:
        # Without the lock, each thread that asks during the first load would load its own copy.
        with self._loading[language]:
            return load_classifier(self._stance, language)
