"""One process with one model. It writes its own results and reports only how each part went."""

import pickle
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any

from claimsift.batch.output import Folder
from claimsift.batch.parquet import ArchivedDocument
from claimsift.batch.parts import Part
from claimsift.batch.settings import Settings
from claimsift.checking.checker import Checker
from claimsift.checking.models import Models
from claimsift.checking.selection import report_of
from claimsift.checking.term_index import TermIndex
from claimsift.errors import ClaimsiftError, InputError
from claimsift.library.collection import Collection
from claimsift.ranking.ordering import ranked
from claimsift.reports.terminal import printable
from claimsift.runtime import hardware

ATTEMPTS = 3


@dataclass
class Outcome:
    parts: int
    failures: list[tuple[str, str]] = field(default_factory=list)
    """Files with their causes."""
    warnings: list[str] = field(default_factory=list)
    fatal: str | None = None
    """Something that would stop every other part too."""


class Worker:
    def __init__(self, settings: Settings, folder: Folder) -> None:
        hardware.chosen.update({hardware.THREADS: 1, hardware.DEVICE: "cpu"})
        self._settings, self._folder = settings, folder

    def __call__(self, batch: dict[str, Any]) -> dict[str, list[bytes]]:
        bundles = map(pickle.loads, batch["bundle"])
        return {"outcome": [pickle.dumps(self.work_on(bundle)) for bundle in bundles]}

    def work_on(self, bundle: list[Part]) -> Outcome:
        outcome = Outcome(len(bundle))
        try:
            if not self._folder.exists():
                raise InputError(
                    f"A worker cannot see {self._folder.path}. Every node needs the input and "
                    "the output at the same paths."
                )
            for part in bundle:
                if not self._folder.has(part):
                    self._do(part, outcome)
        except (ClaimsiftError, OSError) as error:
            outcome.fatal = str(error)
        return outcome

    def _do(self, part: Part, outcome: Outcome) -> None:
        try:
            # Ray hands a dead worker's task to the next, for ever if a file is what kills them.
            if self._folder.count_attempt(part) > ATTEMPTS:
                raise InputError(
                    f"{part.path}: its worker died {ATTEMPTS} times, perhaps for lack of memory. "
                    "Try it with `claimsift rank`."
                )
            found = part.documents(self._settings)
        except ClaimsiftError as error:
            outcome.failures.append((part.file, str(error)))
            return
        except OSError:
            raise
        # One strange file among a million must not end a job of days.
        except Exception as error:
            outcome.failures.append((part.file, f"{part.path}: reading it failed ({error!r})."))
            return
        rows = []
        for each in found:
            if isinstance(each, InputError):
                outcome.failures.append((part.file, str(each)))
            else:
                outcome.warnings += each.document.warnings
                rows += self._rows(part, each)
        self._folder.write(part, rows)

    def _rows(self, part: Part, found: ArchivedDocument) -> list[dict[str, Any]]:
        document = replace(found.document, place=self._settings.place or found.document.place)
        said, term_index = document.sentences, TermIndex(document)
        ranking = ranked(said, self._checker.models.scores(said))
        about = {"file": printable(part.file), "document": found.key}
        rows = [
            vars(sentence)
            | about
            | {
                "row": found.rows and found.rows[sentence.index],
                "date": sentence.date or document.date,
            }
            for sentence in sorted(ranking, key=lambda sentence: sentence.index)
        ]
        if self._checker.libraries:
            report = report_of(term_index, ranking, self._settings.top)
            claims, others = self._checker.gather(term_index, report)
            for each in (*claims, *others):
                rows[each.sentence.index] |= {
                    "context": each.claim.shown,
                    "fact_checks": list(map(asdict, each.fact_checks)),
                    "related_checks": list(map(asdict, each.related_checks)),
                    "checked_before": any(not check.later for check in each.fact_checks),
                }
            statistics = self._checker.statistics([each.claim for each in claims])
            for each, worked_out in zip(claims, statistics, strict=True):
                rows[each.sentence.index] |= {
                    "passages": list(map(asdict, each.relevant)),
                    "closest": list(map(asdict, each.closest)),
                    "statistics": list(map(asdict, worked_out)),
                }
        return rows

    @cached_property
    def _checker(self) -> Checker:
        path = self._settings.library
        libraries = [Collection(path, create=False)] if path else []
        return Checker(Models(ranker=self._settings.model), libraries)
