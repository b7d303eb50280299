"""Finding the sentences, from any transcripts, that may make the same claim."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache, partial

from claimsift.checking.relevance import cuts
from claimsift.checking.repeats import WORDINGS_CONSIDERED
from claimsift.checking.term_index import TermIndex, bare
from claimsift.claims.periods import day_of
from claimsift.claims.policies import not_folded
from claimsift.claims.reader import statements
from claimsift.claims.statements import Statement, Utterance, resolved
from claimsift.claims.tolerances import Likeness
from claimsift.fingerprints import fingerprint
from claimsift.languages.terms import terms
from claimsift.newsroom.records import SentenceKey
from claimsift.newsroom.store import DeskFile, readings
from claimsift.records.digests import Saying
from claimsift.records.documents import Document, Sentence
from claimsift.runtime.embedder import shared_embedder

FEWEST_TERMS = 2


def month_of(saying: Saying) -> str:
    """Return it as YYYY-MM, or empty. Assertions are resolved by no more of a date than this."""
    return day.isoformat()[:7] if (day := day_of(saying.date)) else ""


class Pool:
    """Sayings by their words."""

    def __init__(self, sayings: Sequence[Saying]) -> None:
        self._sayings = sayings
        self._term_index = _index_of(tuple((each.claim, each.language) for each in sayings))

    def worded_like(self, saying: Saying) -> list[Saying]:
        words = {*terms(saying.claim)}
        alike = self._term_index.sharing(words, cuts().repeat_shared_words, WORDINGS_CONSIDERED)
        return [
            self._sayings[sentence.index]
            for said in alike
            if len(words.intersection(terms(said[0].text))) >= FEWEST_TERMS
            for sentence in said
        ]


@lru_cache(maxsize=2)
def _index_of(texts: tuple[tuple[str, str], ...]) -> TermIndex:
    said = (Sentence(index=at, text=text, language=code) for at, (text, code) in enumerate(texts))
    return TermIndex(Document(name="", sentences=tuple(said)))


class Comparer:
    """Compares sayings. The embedder is asked once about each pair."""

    def __init__(self, file: DeskFile) -> None:
        self._file = file
        self._unsaved: dict[str, bool] = {}
        self._lock = threading.Lock()

    def close_to(self, saying: Saying, others: Sequence[Saying]) -> list[Saying]:
        ours = saying.claim
        pairs = {each.claim: fingerprint(sorted((ours, each.claim))) for each in others}
        close = {text: True for text in pairs if bare(text) == bare(ours)}
        with self._file.reading() as db, self._lock:
            for text, pair in pairs.items():
                row = db.execute(
                    "SELECT close FROM comparisons WHERE (pair, cache_key) = (?, ?)",
                    (pair, self._cache_key),
                ).fetchone()
                if row or pair in self._unsaved:
                    close[text] = bool(row[0]) if row else self._unsaved[pair]
        if new := [text for text in pairs if text not in close]:
            vectors = shared_embedder().remembered([ours, *new])
            close |= {text: bool(vectors[text] @ vectors[ours] >= cuts().repeat) for text in new}
            with self._lock:
                self._unsaved |= {pairs[text]: close[text] for text in new}
        return [each for each in others if close[each.claim]]

    def unlike(
        self, saying: Saying, others: Sequence[Saying], least: Likeness = Likeness.UNKNOWN
    ) -> list[tuple[str, ...]]:
        """Return what keeps each of the others from being one claim with the saying."""
        together = [other.transcript == saying.transcript is not None for other in others]
        # Without a date of its own it takes the other's, so that "in March" is not "in January".
        dated = [saying if saying.date else replace(saying, date=other.date) for other in others]
        read = list(self._statements([*dated, *others])) if others else []
        apart = cache(partial(not_folded, least=least))
        return list(map(apart, read, read[len(others) :], together, strict=False))

    def _statements(self, sayings: Sequence[Saying]) -> Iterator[Statement]:
        with self._file.reading() as db:
            corrected = readings.every(db)
        said = [
            Utterance(s.claim, s.language, s.speaker, month_of(s) or None, s.place) for s in sayings
        ]
        for saying, statement in zip(sayings, statements(said), strict=True):
            own = corrected.get(SentenceKey(saying.transcript or 0, saying.id or 0))
            if own and own.words == saying.claim:
                assertions = tuple(resolved(parts, statement.said) for parts in own.parts)
                statement = statement._replace(assertions=assertions)
            yield statement

    def save(self) -> None:
        """Apart from comparing, so that a reader never waits for another program's write."""
        with self._lock:
            rows = [(pair, self._cache_key, close) for pair, close in self._unsaved.items()]
        if rows:
            with self._file.writing() as db:
                db.executemany("REPLACE INTO comparisons VALUES (?, ?, ?)", rows)
            with self._lock:
                for pair, *_ in rows:
                    self._unsaved.pop(pair, None)

    @cached_property
    def _cache_key(self) -> str:
        return fingerprint(shared_embedder().fingerprint, cuts().repeat)
