"""Keeping the desk's published checks in its own library, to be found when a claim is repeated."""

import logging
import threading

from claimsift.errors import ClaimsiftError
from claimsift.library.collection import Collection
from claimsift.newsroom.store import DeskFile, publications
from claimsift.records.evidence import FactCheck

ADDRESS, NAME = "desk/fact-checks", "Our fact-checks"
log = logging.getLogger(__name__)


class Publisher:
    def __init__(self, file: DeskFile, library: Collection) -> None:
        self._file, self._library = file, library
        self._turn = threading.Lock()
        self._put: list[FactCheck] | None = None

    def catch_up(self) -> None:
        """It goes by the decisions as they are, so a call that failed or never came is made good
        by the next. That is also why a failure is not the caller's."""
        try:
            if self._due() is not None:
                with self._turn:
                    if (checks := self._due()) is not None:
                        self._publish(checks)
        except ClaimsiftError as error:
            log.warning("The desk's own fact-checks are not up to date yet: %s", error)

    def _due(self) -> list[FactCheck] | None:
        with self._file.reading() as db:
            checks = list(publications.published(db).values())
            stored = db.execute("SELECT 1 FROM sources WHERE address = ?", (ADDRESS,)).fetchone()
        in_step = checks == self._put if stored else not checks
        return None if in_step else checks

    def _publish(self, checks: list[FactCheck]) -> None:
        self._library.put_fact_checks(ADDRESS, NAME, list(map(vars, checks)))
        self._put = checks
