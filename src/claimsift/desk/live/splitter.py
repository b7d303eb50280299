"""From stretches of speech to sentences, each as soon as it is over."""

from bisect import bisect_right
from itertools import accumulate, pairwise

from claimsift.languages.detection import language_of
from claimsift.newsroom.store.transcripts import Unfinished
from claimsift.reading import sentences, unpunctuated
from claimsift.reading.assembly import tidy
from claimsift.reading.cues import Cue
from claimsift.reading.directions import without_directions
from claimsift.reading.drafts import Piece
from claimsift.records.documents import Sentence

RECENT_CHARACTERS = 1500
WORDS_BEFORE_GIVING_UP_ON_STOPS = 45
PARAGRAPH_CHARACTERS = 700
_SEQUEL = " Voters agree."
"""Any opening that could also go on from an abbreviation, as in "U.S. Voters"."""


class Splitter:
    def __init__(self, language: str | None) -> None:
        self._pieces: list[Piece] = []
        self._speaker: str | None = None
        self._paragraph = self._paragraph_size = 0
        self._chosen, self._recent = language, ""

    @property
    def language(self) -> str:
        return self._chosen or language_of(self._recent)

    @property
    def unfinished(self) -> Unfinished:
        text = " ".join(piece.text for piece in self._pieces)
        return Unfinished(text, self._speaker, self._pieces[0].start if text else None)

    def add(self, cue: Cue) -> list[Sentence]:
        over = []
        if cue.new_turn or cue.speaker != self._speaker:
            over = self.flush()
            self._speaker = cue.speaker
            self._break_paragraph()
        for piece in cue.pieces:
            if text := tidy(without_directions(piece.text, spoken=True)):
                self._pieces.append(piece._replace(text=text))
                self._recent = f"{self._recent} {text}"[-RECENT_CHARACTERS:]
        return over + self._take(everything=False)

    def flush(self) -> list[Sentence]:
        return self._take(everything=True)

    def _take(self, everything: bool) -> list[Sentence]:
        pieces, text, language = self._pieces, self.unfinished.text, self.language
        if not text:
            return []
        starts = list(accumulate((len(piece.text) + 1 for piece in pieces[:-1]), initial=0))
        pauses = {
            start: max(0.0, after.start - before.end)
            for start, (before, after) in zip(starts[1:], pairwise(pieces), strict=True)
            if before.end is not None and after.start is not None
        }
        bare = self._recent.count(" ") > WORDS_BEFORE_GIVING_UP_ON_STOPS and (
            unpunctuated.lacks_punctuation(self._recent)
        )
        spans = sentences.spans(text, language, pauses, bare)
        rest = len(text) if everything or _is_over(text, spans[-1][0], language) else spans.pop()[0]
        self._pieces = [
            piece._replace(text=piece.text[max(0, rest - start) :])
            for piece, start in zip(pieces, starts, strict=True)
            if start + len(piece.text) > rest
        ]
        return [
            self._sentence(text[start:end], first.start, last.end, language)
            for start, end in spans
            if any(map(str.isalnum, text[start:end]))
            for first, last in [[pieces[bisect_right(starts, at) - 1] for at in (start, end - 1)]]
        ]

    def _sentence(self, text: str, start: float | None, end: float | None, main: str) -> Sentence:
        if self._paragraph_size > PARAGRAPH_CHARACTERS:
            self._break_paragraph()
        self._paragraph_size += len(text)
        return Sentence(
            index=0,
            text=text,
            speaker=self._speaker,
            start=start,
            end=end,
            language=self._chosen or language_of(text, main),
            paragraph=self._paragraph,
        )

    def _break_paragraph(self) -> None:
        self._paragraph += self._paragraph_size > 0
        self._paragraph_size = 0


def _is_over(text: str, start: int, language: str) -> bool:
    """Waiting for the next words would tell for sure, but they may be seconds away."""
    last = text[start:]
    if not sentences.ends_sentence(last):
        return False
    return sentences.spans(last + _SEQUEL, language)[-1][0] >= len(last)
