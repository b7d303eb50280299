"""Uploads being read, with their progress."""

import logging
import secrets
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, Literal

from claimsift import progress
from claimsift.desk.lanes import Lane
from claimsift.desk.refusals import Conflict, Missing
from claimsift.desk.uploads import Upload
from claimsift.errors import ClaimsiftError
from claimsift.records.evidence import Addition

FINISHED_JOBS_KEPT = 100
log = logging.getLogger(__name__)

Kind = Literal["transcript", "library"]


@dataclass(frozen=True, kw_only=True)
class Job:
    id: str
    kind: Kind
    name: str
    state: Literal["waiting", "running", "done", "failed", "cancelled"] = "waiting"
    step: str | None = None
    fraction: float | None = None
    """Of the step, where its size is known."""
    error: str | None = None
    transcript: int | None = None
    addition: Addition | None = None


class Jobs:
    def __init__(self, lane: Lane, closing: threading.Event) -> None:
        self._lane, self._closing = lane, closing
        self._jobs: dict[str, Job] = {}
        self._cancelled: set[str] = set()
        self._lock = threading.Lock()

    def start(
        self, kind: Kind, upload: Upload, work: Callable[[], int | Addition]
    ) -> tuple[Job, Future[Job]]:
        """Takes over the upload, which is discarded however the job ends."""
        job = Job(id=secrets.token_hex(8), kind=kind, name=upload.name)
        with self._lock:
            try:
                future = self._lane.submit(lambda: self._run(job.id, upload, work))
            except BaseException:
                upload.discard()
                raise
            self._jobs[job.id] = job
            over = [j.id for j in self._jobs.values() if j.state not in ("waiting", "running")]
            for old in over[:-FINISHED_JOBS_KEPT]:
                del self._jobs[old]
                self._cancelled.discard(old)
        return job, future

    def all(self) -> list[Job]:
        with self._lock:
            return list(self._jobs.values())

    def get(self, job: str) -> Job:
        if found := self._jobs.get(job):
            return found
        raise Missing("There is no such job. Jobs are forgotten when the desk restarts.")

    def cancel(self, job: str) -> None:
        self._cancelled.add(self.get(job).id)

    def _run(self, job: str, upload: Upload, work: Callable[[], int | Addition]) -> Job:
        try:
            self._set(job, state="running")
            display = self._display(job, upload)
            with progress.shown_by(display), progress.task("Reading"):
                result = work()
        except Exception as error:
            state = "cancelled" if job in self._cancelled else "failed"
            message = upload.by_its_name(str(error))
            if not isinstance(error, ClaimsiftError | OSError):
                log.exception("Reading %s failed unexpectedly: %r", upload.name, error)
                message = f"{upload.name}: reading it failed unexpectedly ({error!r})."
            self._set(job, state=state, error=message)
            # The future keeps the error itself, whose kind sets the status for a client that waits.
            error.args = (message,)
            raise
        finally:
            upload.discard()
        field = "addition" if isinstance(result, Addition) else "transcript"
        return self._set(job, state="done", step=None, fraction=None, **{field: result})

    def _display(self, job: str, upload: Upload) -> progress.Display:
        measured: list[str] = []

        @contextmanager
        def display(description: str, total: int | None) -> Iterator[progress.Advance]:
            # The outermost step of known size says most; those inside it would start over and over.
            shown, done = not measured, 0

            def advance(steps: int) -> None:
                nonlocal done
                done += steps
                if job in self._cancelled or self._closing.is_set():
                    raise Conflict(f"{upload.name}: stopped before it was stored.")
                if shown:
                    fraction = min(done / total, 1) if total else None
                    self._set(job, step=upload.by_its_name(description), fraction=fraction)

            advance(0)
            measured.extend([description] if shown and total else [])
            try:
                yield advance
            finally:
                if shown:
                    measured.clear()

        return display

    def _set(self, job: str, **changes: Any) -> Job:
        with self._lock:
            self._jobs[job] = changed = replace(self._jobs[job], **changes)
        return changed
