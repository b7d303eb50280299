"""Turning each item of what is followed as speech into a scored transcript, once."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from sqlite3 import Connection

from claimsift import disk, progress, reading
from claimsift.checking.models import Models
from claimsift.errors import ClaimsiftError, InputError
from claimsift.fetching.addresses import site_name, without_secrets
from claimsift.messages import about
from claimsift.monitoring import arrivals
from claimsift.monitoring.arrivals import Origin
from claimsift.newsroom.refusals import Refusal, TooLarge
from claimsift.newsroom.store import DeskFile, transcripts
from claimsift.newsroom.uploads import Upload, label, sweep
from claimsift.reading import ReadOptions, files
from claimsift.reading.soft_errors import least_after, refuse_if_notice, refuse_if_under, words_in
from claimsift.records.documents import Document
from claimsift.records.following import Speech
from claimsift.reserved import recordings_of


class Receiver:
    """An item may be offered again, also by another process at the same moment."""

    def __init__(
        self, file: DeskFile, models: Models, recordings: Path, speech_model: str | None = None
    ) -> None:
        self._file, self._models = file, models
        self._recordings, self._speech_model = recordings, speech_model

    def __call__(self, speech: Speech, even_if_deleted: bool = False) -> int:
        """Gives the item's transcript."""
        if even_if_deleted:
            with self._file.writing() as db:
                arrivals.forget_if_deleted(db, speech.address)
        with ExitStack() as stack:
            # A copy, since a folder's file may change while it is read, and a recording is kept.
            upload = Upload(without_secrets(speech.name), self._recordings)
            stack.callback(upload.discard)
            upload.path = upload.path.with_suffix(speech.path.suffix)
            with files.opened(speech.path) as given, upload.path.open("w+b") as copy:
                shutil.copyfileobj(given, copy)
                copy.seek(0)
                digest = hashlib.file_digest(copy, "sha256").hexdigest()
            origin = Origin(
                speech.address,
                speech.url and without_secrets(speech.url),
                _source_of(speech),
                digest,
            )
            if known := self._known(origin, in_a_folder=not speech.temporary):
                return known
            try:
                return self._store(self._read(speech, upload), origin, upload, speech.may_shrink)
            except (InputError, TooLarge) as error:
                raise InputError(upload.by_its_name(str(error))) from error
            except Refusal:
                raise
            except ClaimsiftError as error:
                # A missing model is this machine's fault: the item waits, and other feeds go on.
                raise OSError(about(upload.name, str(error))) from error

    def _known(self, origin: Origin, in_a_folder: bool) -> int | None:
        """The transcript of these very bytes, also if their file has been renamed since."""
        with self._file.writing() as db:
            if in_a_folder and not arrivals.latest(db, origin.address):
                paths = map(Path, arrivals.addresses_of(db, origin.file))
                if gone := next((p for p in paths if p.is_absolute() and not p.exists()), None):
                    arrivals.move(db, str(gone), origin.address)
            earlier = arrivals.latest(db, origin.address)
        return earlier.transcript if earlier and earlier.file == origin.file else None

    def _read(self, speech: Speech, upload: Upload) -> Document:
        options = ReadOptions(**speech.options)
        options = replace(options, speech_model=options.speech_model or self._speech_model)
        document = reading.read(upload.path, options)
        transcripts.check_length(len(document.sentences))
        if speech.temporary:
            refuse_if_notice(document.sentences, upload.name)
        return replace(
            document,
            name=label(upload.name.rstrip("/")),
            title=speech.title or document.title,
            date=speech.date or document.date,
            place=speech.place,
            warnings=tuple(map(upload.by_its_name, document.warnings)),
        )

    def _store(self, document: Document, origin: Origin, upload: Upload, may_shrink: bool) -> int:
        said, ranker = document.sentences, self._models.ranking_fingerprint
        with self._file.writing() as db:
            if settled := _settled(db, document, origin):
                return settled
            if not may_shrink and (earlier := arrivals.latest(db, origin.address)):
                before = words_in(transcripts.document(db, earlier.transcript).sentences)
                refuse_if_under(words_in(said), least_after(before), upload.name)
        scores = self._models.scores(said)
        if recording := upload.recording_type():
            disk.flush(upload.path)
        replaced = None
        with self._file.writing() as db, progress.task("Storing", 1):
            if settled := _settled(db, document, origin):
                return settled
            earlier = arrivals.latest(db, origin.address)
            had = earlier.sentences if earlier else 0
            if earlier and arrivals.words_of(said[:had]) == earlier.words:
                transcript, edited = earlier.transcript, arrivals.is_edited(db, earlier)
                transcripts.append(db, transcript, said[had:], scores[had:], ranker)
                described = {} if edited else {"title": document.title, "date": document.date}
                transcripts.change(db, transcript, name=document.name, **described)
            else:
                if earlier and not arrivals.has_work(db, earlier):
                    transcripts.delete(db, replaced := earlier.transcript)
                transcript, edited = transcripts.create(db, document), False
                transcripts.append(db, transcript, said, scores, ranker)
            if recording:
                disk.publish_over(upload.path, self._recordings / str(transcript))
                transcripts.set_recording(db, transcript, recording)
            arrivals.enter(db, transcript, origin, said, edited)
        if replaced:
            disk.remove(self._recordings / str(replaced))
        return transcript


@contextmanager
def receiver_for(library: Path) -> Iterator[Receiver]:
    """For an update with no desk around it. The ranker loads with the first new item."""
    with closing(DeskFile(library)) as file:
        sweep(recordings_of(library))
        yield Receiver(file, Models(), recordings_of(library))


def _settled(db: Connection, document: Document, origin: Origin) -> int | None:
    """The item's transcript, if its words are the same or a person has deleted it."""
    earlier = arrivals.latest(db, origin.address)
    if earlier and (
        earlier.words == arrivals.words_of(document.sentences) or arrivals.is_deleted(db, earlier)
    ):
        arrivals.note_file(db, earlier, origin.file)
        return earlier.transcript
    # Some feeds give an item a new guid each time.
    return None if earlier else arrivals.twin_of(db, origin, document)


def _source_of(speech: Speech) -> str:
    """A digest is passed on, so it shows neither a feed's key nor the folders above one."""
    return speech.feed_title or site_name(speech.feed) or Path(speech.feed).name
