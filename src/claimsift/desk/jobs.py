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
from claimsift.errors import ClaimsiftError
from claimsift.fetching import without_secrets
from claimsift.messages import Coded, Message, coded
from claimsift.newsroom.refusals import Busy, Conflict, Missing, NameTaken, message_of, status_of
from claimsift.newsroom.uploads import Upload
from claimsift.records.evidence import Addition

FINISHED_JOBS_KEPT = 100
HELD_AT_ONCE, HELD_SECONDS = 24, 120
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
    coded_error: Coded | None = None
    transcript: int | None = None
    addition: Addition | None = None
    status: int | None = None
    """Once it has ended: the HTTP status for a client that waited."""


Work = Callable[[], int | Addition]


class Jobs:
    def __init__(self, lane: Lane, closing: threading.Event) -> None:
        self._lane, self._closing = lane, closing
        self._jobs: dict[str, Job] = {}
        self._held: dict[str, tuple[Job, Upload, Work, bool]] = {}
        self._cancelled: set[str] = set()
        self._lock = threading.RLock()

    def start(
        self, kind: Kind, upload: Upload, work: Work, alone: bool = False
    ) -> tuple[Job, Future[Job]]:
        """Takes over the upload, which is discarded however the job ends.

        If it is to be `alone`, it is refused while another file of its name is being added.
        """
        job = _new(kind, upload)
        try:
            return job, self._queue(job, upload, work, alone)
        except BaseException:
            upload.discard()
            raise

    def hold(self, kind: Kind, upload: Upload, work: Work, alone: bool = False) -> Job:
        """Nothing is read until it is released.

        What a browser has handed to a slow link still arrives after its user has cancelled.
        """
        job = _new(kind, upload)
        with self._lock:
            self._held[job.id] = job, upload, work, alone
        expiry = threading.Timer(HELD_SECONDS, self._drop, [job.id])
        expiry.daemon = True
        expiry.start()
        return job

    def release(self, job: str) -> Job:
        """If that is refused, it is still held."""
        with self._lock:
            if job in self._held:
                self._queue(*self._held[job])
                del self._held[job]
        return self.get(job)

    def refuse_if_full(self) -> None:
        self._lane.refuse_if_full()
        if len(self._held) >= HELD_AT_ONCE:
            raise Busy("uploads waiting")

    def all(self) -> list[Job]:
        with self._lock:
            return list(self._jobs.values())

    def names_being_added(self, kind: Kind) -> set[str]:
        unfinished = (job for job in self.all() if job.state in ("waiting", "running"))
        return {job.name for job in unfinished if job.kind == kind}

    def get(self, job: str) -> Job:
        if found := self._jobs.get(job):
            return found
        raise Missing(Message("no_such_job"))

    def cancel(self, job: str) -> None:
        with self._lock:
            if not self._drop(job):
                self._cancelled.add(self.get(job).id)
                # Its turn may be an hour of transcribing away.
                if self.get(job).state == "waiting":
                    self._set(job, state="cancelled", error=str(_stopped(self.get(job).name)))

    def _drop(self, job: str) -> bool:
        with self._lock:
            held = self._held.pop(job, None)
        if held:
            held[1].discard()
        return held is not None

    def _queue(self, job: Job, upload: Upload, work: Work, alone: bool) -> Future[Job]:
        with self._lock:
            if alone and job.name in self.names_being_added(job.kind):
                raise NameTaken(job.name)
            future = self._lane.submit(lambda: self._run(job.id, upload, work))
            self._jobs[job.id] = job
            # One that was cancelled while it waited has still to be cleared away by its thread.
            for old in [j.id for j in self._jobs.values() if j.status][:-FINISHED_JOBS_KEPT]:
                del self._jobs[old]
                self._cancelled.discard(old)
        return future

    def _run(self, job: str, upload: Upload, work: Work) -> Job:
        try:
            with self._lock:
                if job in self._cancelled:
                    raise _stopped(upload.name)
                self._set(job, state="running")
            display = self._display(job, upload)
            with progress.shown_by(display), progress.task("Reading"):
                result = work()
        except Exception as error:
            state = "cancelled" if job in self._cancelled else "failed"
            message = without_secrets(upload.by_its_name(message_of(error)))
            if not isinstance(error, ClaimsiftError | OSError):
                log.exception("Reading %s failed unexpectedly: %r", upload.name, error)
                message = Message("reading_failed", name=upload.name, error=repr(error))
            self._set(
                job, state=state, error=message, coded_error=coded(message), status=status_of(error)
            )
            # The future keeps the error itself, whose kind sets the status for a client that waits.
            if not isinstance(error, OSError):
                error.args = (message,)
            raise
        finally:
            upload.discard()
        field = "addition" if isinstance(result, Addition) else "transcript"
        return self._set(job, state="done", step=None, fraction=None, status=200, **{field: result})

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
                    raise _stopped(upload.name)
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


def _new(kind: Kind, upload: Upload) -> Job:
    return Job(id=secrets.token_hex(8), kind=kind, name=upload.name)


def _stopped(name: str) -> Conflict:
    return Conflict(Message("upload_stopped", name=name))
