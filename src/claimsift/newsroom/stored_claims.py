"""A stored sentence as the claim to check, with what people have corrected."""

from sqlite3 import Connection

from claimsift.checking.context import REACH, Claim, in_context
from claimsift.claims.statements import resolved
from claimsift.languages.detection import language_of
from claimsift.newsroom.records import DeskSentence, SentenceKey
from claimsift.newsroom.store import publications, transcripts
from claimsift.newsroom.store.readings import Reading
from claimsift.records.documents import Document, Sentence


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
