"""Scoring a stored transcript again, when another ranker gave it its scores."""

from claimsift import progress
from claimsift.checking.models import Models
from claimsift.newsroom.store import DeskFile, transcripts


def outdated(file: DeskFile, models: Models) -> list[int]:
    with file.reading() as db:
        return transcripts.scored_otherwise(db, models.ranking_fingerprint)


def score_again(file: DeskFile, models: Models, transcript: int) -> None:
    with file.reading() as db:
        sentences = transcripts.sentences(db, transcript)
        edition = transcripts.summary(db, transcript).edition
    scores = models.scores(sentences)
    with file.writing() as db:
        # Whoever has corrected it meanwhile had it scored first.
        if transcripts.summary(db, transcript).edition == edition:
            transcripts.replace_scores(db, transcript, scores, models.ranking_fingerprint)


def score_all_again(file: DeskFile, models: Models) -> int:
    """Gives how many transcripts needed it."""
    numbers = outdated(file, models)
    with progress.task("Scoring transcripts", len(numbers)) as advance:
        for transcript in numbers:
            score_again(file, models, transcript)
            advance(1)
    return len(numbers)
