"""From a Draft to a Document: sentences with their offsets, times, pages and languages."""

import re
from bisect import bisect_right
from collections import Counter
from itertools import accumulate, pairwise

from claimsift.errors import InputError
from claimsift.languages import LANGUAGES
from claimsift.languages.detection import language_name, language_of
from claimsift.messages import Message, about
from claimsift.reading import sentences, unpunctuated
from claimsift.reading.dates import day_in
from claimsift.reading.drafts import Draft, Paragraph, Piece
from claimsift.records.documents import Document, Sentence

_BREAK = "\n\n"
_BARE_PARAGRAPH = 600
_ENOUGH_KEPT, _FEW_WORDS = 0.75, 50
_WORD = re.compile(r"[^\W_]")
# Terminal colours, control codes, soft hyphens, zero-width spaces and broken surrogate pairs.
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\xad\u200b\ufeff\ud800-\udfff]")


def tidy(text: str) -> str:
    return " ".join(_INVISIBLE.sub("", text).split())


def assemble(draft: Draft, name: str, language: str | None) -> Document:
    paragraphs = draft.paragraphs if draft.rows else _tidied(draft.paragraphs)
    texts = [paragraph.text for paragraph in paragraphs]
    text = _BREAK.join(texts)
    if not _WORD.search(text):
        raise InputError(Message("no_text", name=name))
    main = language or language_of(text)
    bare = unpunctuated.lacks_punctuation(text)

    found: list[Sentence] = []
    offset = number = 0
    for position, (paragraph, words) in enumerate(zip(paragraphs, texts, strict=True)):
        pieces = paragraph.pieces
        starts = list(accumulate((len(piece.text) + 1 for piece in pieces[:-1]), initial=0))
        if draft.rows:
            spans = [(0, len(words))]
            # Rows by one speaker are a turn; without speakers each row stands alone.
            before = paragraphs[position - 1].speaker
            number += position > 0 and (before is None or before != paragraph.speaker)
        else:
            pauses = dict(zip(starts[1:], map(_pause, pairwise(pieces)), strict=True))
            spans = sentences.spans(words, main, pauses, bare)
            number += position > 0
        opened = 0
        for start, end in spans:
            # Unpunctuated captions are one endless paragraph, too long to show or to search.
            if bare and start - opened > _BARE_PARAGRAPH:
                number, opened = number + 1, start
            first = pieces[bisect_right(starts, start) - 1]
            last = pieces[bisect_right(starts, max(start, end - 1)) - 1]
            found.append(
                Sentence(
                    index=len(found),
                    text=words[start:end],
                    speaker=paragraph.speaker,
                    start=first.start,
                    end=_end(first, last),
                    language=language or language_of(words[start:end], main),
                    paragraph=number,
                    page=first.page,
                    offset=offset + start,
                    line=paragraph.line,
                    context=tidy(paragraph.context or "") or None,
                    date=paragraph.date,
                )
            )
        offset += len(words) + len(_BREAK)

    notes = draft.warnings + _shortfall(draft.words, texts) + _unmeasured(found)
    return Document(
        name=name,
        sentences=tuple(found),
        text=text,
        title=tidy(draft.title or "") or None,
        language=main,
        warnings=tuple(about(name, note) for note in notes),
        continuous=draft.continuous,
        published=day_in(draft.published or ""),
    )


def _tidied(paragraphs: list[Paragraph]) -> list[Paragraph]:
    kept = []
    for paragraph in paragraphs:
        pieces = [
            Piece(text, *piece[1:]) for piece in paragraph.pieces if (text := tidy(piece.text))
        ]
        if any(_WORD.search(piece.text) for piece in pieces):
            kept.append(Paragraph(pieces, paragraph.speaker, date=paragraph.date))
    return kept


def _end(first: Piece, last: Piece) -> float | None:
    if first.start is not None and last.end is not None and last.end < first.start:
        return None
    return last.end


def _pause(pair: tuple[Piece, Piece]) -> float:
    before, after = pair
    if before.start is None or before.end is None or after.start is None:
        return 0.0
    # Captions stay on screen through a silence, so allow only the time it takes to say them slowly.
    said = min(before.end, before.start + 0.25 + 0.09 * len(before.text))
    return max(0.0, after.start - said)


def _shortfall(words: int, texts: list[str]) -> list[str]:
    kept = sum(text.count(" ") + 1 for text in texts)
    if kept >= _ENOUGH_KEPT * words or words - kept < _FEW_WORDS:
        return []
    return [Message("few_words_read", kept=kept, words=words)]


def _unmeasured(found: list[Sentence]) -> list[str]:
    others = Counter(s.language for s in found if s.language not in LANGUAGES)
    if not others:
        return []
    names = " or ".join(language_name(code) for code, _ in others.most_common(2))
    return [Message("other_languages", count=others.total(), total=len(found), names=names)]
