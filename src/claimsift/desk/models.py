"""The models that a desk runs with, shared by all its threads."""

import logging
import threading
from collections.abc import Iterable
from importlib.metadata import version

from claimsift.errors import ModelError
from claimsift.loading import ModelName, by_task, folder_of, load_classifier, load_ranker
from claimsift.runtime.cards import CARD
from claimsift.stances import StanceClassifier

log = logging.getLogger(__name__)


class Models:
    def __init__(self, chosen: Iterable[ModelName] = ()) -> None:
        named = by_task(chosen)
        self.ranker = load_ranker(named.get("worthiness"))
        self._stance = named.get("stance")
        self._loading = {language: threading.Lock() for language in ("en", "ar")}
        trained = (folder_of(self._stance) / CARD).stat().st_mtime_ns if self._stance else ""
        self.signature = f"{version('claimsift')} {trained}"
        """Changes when the evidence for a claim might."""

    def prepare_stance(self) -> None:
        """A desk without the model can still rank and match."""
        try:
            self.classifier("en")
        except ModelError as error:
            log.warning("%s", error)

    def classifier(self, language: str) -> StanceClassifier:
        # Without the lock, each thread that asks during the first load would load its own copy.
        with self._loading[language]:
            return load_classifier(self._stance, language)
