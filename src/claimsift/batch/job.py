"""A whole job: list the work, do what is not yet in the output, and say what failed."""

import logging
from dataclasses import dataclass
from pathlib import Path

from claimsift import progress
from claimsift.batch import cluster
from claimsift.batch.output import Folder
from claimsift.batch.parts import Part, name_within, parts_of
from claimsift.batch.settings import Settings
from claimsift.errors import ClaimsiftError, InputError
from claimsift.library.collection import Collection
from claimsift.reading import files_in

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Summary:
    files: int
    """Those that are in the output, from this run or an earlier one."""
    earlier: int
    failures: list[tuple[str, str]]


def run(settings: Settings, output: Path, address: str | None, workers: int | None) -> Summary:
    paths = [path for path in files_in([settings.input]) if not path.is_relative_to(output)]
    if not paths or not settings.input.exists():
        raise InputError(f"{settings.input}: no file is there, outside the output. Check the path.")
    if settings.library:
        # Any refusal, migration or rebuilding happens once, here, and not in every worker.
        with Collection(settings.library, create=False) as library:
            library.reindex()
    folder = Folder(output)
    with folder.claimed(settings):
        parts, failures = _listed(paths, settings)
        if others := folder.drop_outdated(parts):
            log.warning("The output still holds %s files that the input no longer gives.", others)
        waiting = [part for part in parts if not folder.has(part)]
        if waiting:
            with (
                cluster.connected(address, workers) as count,
                progress.task("Ranking the archive", len(waiting)) as advance,
            ):
                for outcome in cluster.outcomes(waiting, settings, folder, count):
                    if outcome.fatal:
                        raise ClaimsiftError(outcome.fatal)
                    for warning in outcome.warnings:
                        log.warning("%s", warning)
                    failures += outcome.failures
                    advance(outcome.parts)
        folder.list_failures(failures)
        done = {part.file for part in parts if folder.has(part)}
    return Summary(len(done), len(done - {part.file for part in waiting}), failures)


def _listed(paths: list[Path], settings: Settings) -> tuple[list[Part], list[tuple[str, str]]]:
    parts, failures = [], []
    with progress.task("Listing the archive", len(paths)) as advance:
        for path in paths:
            try:
                parts += parts_of(path, settings)
            except InputError as error:
                failures.append((name_within(path, settings.input), str(error)))
            advance(1)
    return parts, failures
