"""A claim in its context: who said it, when, and the sentences that it leans on."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from claimsift.claims.statements import Utterance
from claimsift.languages import GRAMMAR, WRITING
from claimsift.languages.rules import either
from claimsift.languages.terms import folded_set, folded_words, terms
from claimsift.library.shortlists import Query
from claimsift.reading.sentences import spans
from claimsift.records.assertions import Assertion
from claimsift.records.documents import Document, Sentence

SENTENCES_BEFORE, SENTENCES_AFTER = 2, 1
LONGEST_INTERRUPTION = 4
"""In sentences."""
REACH = 3 * (LONGEST_INTERRUPTION + 1)
"""No sentence that is further from a claim is read with it."""
MOST_WORDS = 60
"""Of each neighbouring sentence."""
WORDS_LEANT_ON = 30
FEW_TERMS = 3
ITS_PLACE = "[…]"

_BREAK = r"(?:\.\.\.|…|[-–—])"
_BREAKS_OFF = re.compile(rf"[\s.]*?\s*{_BREAK}+\s*$")
_TAKES_UP = re.compile(rf"^(?:{_BREAK}+(?![\d.])\s*)")
_CARRIES_ON = re.compile(rf"[a-z\d$€£{WRITING.caseless_letters}]")
_NEEDS_MORE = re.compile(rf"(?<!\S){either(GRAMMAR.cannot_end_sentence)}$")
_DIRECTION = re.compile(r"[(\[][^()\[\]]*[)\]]\W*")
_PRONOUNS = folded_set(GRAMMAR.pronouns)


class Claim(NamedTuple):
    text: str
    """The whole sentence, with its other half if an interruption cut it."""
    language: str = "en"
    speaker: str | None = None
    date: str | None = None
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    shown: str | None = None
    """The context as a report gives it."""
    halves: tuple[int, ...] = ()
    """The indexes of the sentences that `text` is made of."""
    own_check: str | None = None
    """The id of a fact-check that was made of this very sentence, and so is no earlier one."""
    place: str | None = None
    assertions: tuple[Assertion, ...] | None = None
    """None until it has been read."""

    @property
    def utterance(self) -> Utterance:
        before = " ".join(self.before[-1:])
        return Utterance(self.text, self.language, self.speaker, self.date, self.place, before)

    @property
    def leans(self) -> bool:
        """Whether it cannot be understood alone."""
        return len(terms(self.text)) <= FEW_TERMS or not _PRONOUNS.isdisjoint(
            folded_words(self.text)
        )

    @property
    def phrased(self) -> str:
        """As the models read it. The context comes last, where a short window cuts it first."""
        enough = len(terms(" ".join(self.before[-1:]))) > FEW_TERMS
        words = " ".join(self.before[-1:] if enough else self.before).split()
        needed = " ".join(words[-WORDS_LEANT_ON:]) if self.leans else None
        return phrased(self.text, self.speaker, needed)

    @property
    def query(self) -> Query:
        return Query(self.text, self.language, (*self.before, *self.after), self.speaker)


def phrased(text: str, speaker: str | None = None, around: str | None = None) -> str:
    """A claim, fact-check or passage in the form that the models were trained on."""
    name = speaker.title() if speaker and speaker.isupper() else speaker
    return (f"{name}: " if name else "") + text + (f" | {around}" if around else "")


def in_context(sentence: Sentence, document: Document) -> Claim:
    claim = Claim(
        text=sentence.text,
        language=sentence.language,
        speaker=sentence.speaker,
        date=sentence.date or document.date,
        halves=(sentence.index,),
        place=document.place,
    )
    if given := sentence.context:
        cut = [given[start:end] for start, end in spans(given, sentence.language)]
        return claim._replace(before=tuple(map(_short, cut[-SENTENCES_BEFORE:])), shown=given)
    if not document.continuous:
        return claim
    said = document.sentences
    halves = _halves(said, sentence.index)
    claim = claim._replace(text=_joined(halves), halves=tuple(half.index for half in halves))
    first, last = halves[0], halves[-1]
    before = _own(said, first, -1, SENTENCES_BEFORE)[::-1]
    if not before and claim.leans:
        # An answer leans on its question.
        before = [each for each in _outwards(said, first.index, -1) if terms(each.text)][:1]
    after = _own(said, last, 1, SENTENCES_AFTER)
    return claim._replace(
        before=tuple(_short(each.text) for each in before),
        after=tuple(_short(each.text) for each in after),
        shown=_shown([*before, *halves, *after], sentence),
    )


def _outwards(said: Sequence[Sentence], position: int, step: int) -> Iterator[Sentence]:
    """The nearest sentences on one side, without the transcriber's notes."""
    for other in range(position + step, position + step * (LONGEST_INTERRUPTION + 2), step):
        if 0 <= other < len(said) and not _DIRECTION.fullmatch(said[other].text):
            yield said[other]


def _own(said: Sequence[Sentence], sentence: Sentence, step: int, most: int) -> list[Sentence]:
    """The speaker's own neighbours. Others may put in a word or two between them."""
    own: list[Sentence] = []
    for other in _outwards(said, sentence.index, step):
        if other.speaker == sentence.speaker:
            own.append(other)
        elif len(terms(other.text)) >= FEW_TERMS:
            break
    return own[:most]


def _halves(said: Sequence[Sentence], position: int) -> list[Sentence]:
    halves = [said[position]]
    for step in (-1, -1, 1, 1):
        edge = halves[0] if step < 0 else halves[-1]
        own = (s for s in _outwards(said, edge.index, step) if s.speaker == edge.speaker)
        if (other := next(own, None)) and _are_halves(*[edge, other][::step]):
            halves.insert(0 if step < 0 else len(halves), other)
    return halves


def _are_halves(first: Sentence, second: Sentence) -> bool:
    if second.index == first.index + 1:
        return bool(_BREAKS_OFF.search(first.text) and _TAKES_UP.match(second.text))
    opening = _BREAKS_OFF.sub("", first.text)
    if opening == first.text and first.text.rstrip("\"”»')")[-1:] in WRITING.stops:
        return False
    taken_up = _TAKES_UP.match(second.text) or _CARRIES_ON.match(second.text)
    return bool(taken_up or _NEEDS_MORE.search(opening))


def _joined(halves: Sequence[Sentence]) -> str:
    text = halves[0].text
    for half in halves[1:]:
        text = f"{_BREAKS_OFF.sub('', text)} {_TAKES_UP.sub('', half.text)}"
    return text


def _short(text: str) -> str:
    return " ".join(text.split()[-MOST_WORDS:])


def _shown(read: Sequence[Sentence], sentence: Sentence) -> str | None:
    """Another speaker's words carry the name. The claim's place is marked if something follows."""
    parts = [
        ITS_PLACE
        if each.index == sentence.index
        else f"{each.speaker}: {each.text}"
        if each.speaker and each.speaker != sentence.speaker
        else each.text
        for each in read
    ]
    return " ".join(parts[:-1] if read[-1].index == sentence.index else parts) or None
