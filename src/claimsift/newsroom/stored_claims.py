"""A stored sentence as the claim to check, with what people have corrected."""

from collections.abc import Mapping, Sequence
from sqlite3 import Connection
from typing import NamedTuple

from claimsift.checking.context import REACH, Claim, in_context
from claimsift.claims.statements import resolved
from claimsift.languages.detection import language_of
from claimsift.messages import Message
from claimsift.newsroom.records import DeskSentence, SentenceKey
from claimsift.newsroom.refusals import Missing
from claimsift.newsroom.store import publications, readings, transcripts
from claimsift.newsroom.store.readings import Reading
from claimsift.records.documents import Document, Sentence


class Stretch(NamedTuple):
    """Some sentences of a transcript, read with no more of it than their context needs."""

    transcript: int
    edition: int
    readings: Mapping[SentenceKey, Reading]
    part: Document
    stored: list[DeskSentence]
    asked: list[Sentence]
    """The same sentences, with the indexes that they have in the part."""
    claims: list[Claim]

    def still_holds(self, db: Connection) -> bool:
        """Return whether nobody has corrected the transcript or its assertions since."""
        edition = transcripts.summary(db, self.transcript).edition
        return (edition, readings.every(db, self.transcript)) == (self.edition, self.readings)


def stretch_around(db: Connection, transcript: int, positions: Sequence[int]) -> Stretch:
    first, edition = max(min(positions) - REACH, 0), transcripts.summary(db, transcript).edition
    between = range(first, max(positions) + REACH)
    said = transcripts.sentences(db, transcript, between, with_found=False)
    if len(said) <= max(positions) - first:
        raise Missing(Message("sentence_moved"))
    part, read = transcripts.document(db, transcript, between), readings.every(db, transcript)
    stored = [said[position - first] for position in positions]
    asked = [part.sentences[position - first] for position in positions]
    claims = [
        stored_claim(each, sentence, part, read.get(each.key))
        for each, sentence in zip(stored, asked, strict=True)
    ]
    return Stretch(transcript, edition, read, part, stored, asked, claims)


def claim_at(
    db: Connection, key: SentenceKey, position: int, reading: Reading | None = None
) -> Claim:
    first = max(position - REACH, 0)
    part = transcripts.document(db, key.transcript, range(first, position + REACH))
    return stored_claim(
        transcripts.by_key(db, key), part.sentences[position - first], part, reading
    )


def stored_claim(
    stored: DeskSentence, sentence: Sentence, document: Document, reading: Reading | None = None
) -> Claim:
    """A rewording stands alone, so it is read without its neighbours."""
    claim = in_context(sentence, document)
    if text := stored.reworded:
        alone = Claim(text, language_of(text), claim.speaker, claim.date, place=claim.place)
        claim = alone._replace(halves=(sentence.index,))
    if reading and reading.words == claim.text:
        claim = claim._replace(
            assertions=tuple(resolved(p, claim.utterance) for p in reading.parts)
        )
    return claim._replace(own_check=publications.id_of(stored.key))
