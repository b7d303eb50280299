"""From text that arrives in any portions to stretches of speech with their speakers and times.

The reader of whole files judges a label by the rest of the document. Here there is no rest yet.
"""

import re
from collections.abc import Iterable, Iterator

from claimsift.languages import WRITING, places
from claimsift.reading import margins, official, panels, speakers
from claimsift.reading.captions import Arriving
from claimsift.reading.cues import Cue
from claimsift.reading.directions import is_note
from claimsift.reading.drafts import Piece
from claimsift.reading.layouts import Label, Layout, candidates_on
from claimsift.reading.names import Name
from claimsift.reading.sentences import ends_sentence, may_end_turn

LONGEST_WAITING_LINE = 400
MOST_NAMES = 300
LONGEST_NAME_CUTTING_IN = 3
_SENTENCES_SO_FAR = re.compile(
    rf"\s*\S+\s+\S+\s.*[a-z\d%{WRITING.caseless_letters}]{{2}}[{WRITING.stops}][\"”’)]*\s"
)
_LINE_END = re.compile(r"\r\n|\n|\r(?=[^\n])")
_SMALL_WORD = re.compile(r"\b[a-z]+\b")
_SURE = (Layout.TIMED, Layout.RECORD, Layout.TURN, Layout.UNSURE)


class Lines:
    def __init__(self, names: Iterable[str] = ()) -> None:
        """`names` are those of people who are known to speak."""
        self._speaker: str | None = None
        self._times: tuple[float | None, float | None] = (None, None)
        self._partial = ""
        self._begun = False
        """Whether some of the present line has been passed on."""
        self._between_sentences = True
        self._after_comma = False
        self._captions = Arriving()
        self._names = {name: name for name in names}
        self._roll = official.Roll()
        self._words: set[str] = set()
        """Those that were said in small letters."""

    def attribute(self, speaker: str | None, start: float | None, end: float | None) -> None:
        """Say who speaks the text that follows, or when, where the text itself does not."""
        self._speaker = speaker or self._speaker
        if start is not None or self._times[1] is not None:
            self._times = start, end

    def feed(self, text: str) -> Iterator[Cue]:
        *whole, self._partial = _LINE_END.split(self._partial + text)
        for line in whole:
            if line or not self._begun:
                yield from self._line(line)
            self._begun = False
        # A recogniser may never end its line.
        if not self._captions.begun and (ended := _SENTENCES_SO_FAR.match(self._partial)):
            yield from self._take(ended.end())
        if len(self._partial) > LONGEST_WAITING_LINE:
            yield from self._take(self._partial.rfind(" ") + 1 or len(self._partial))

    def pause(self) -> Iterator[Cue]:
        """The writer has stopped for a moment, so a line that looks finished is."""
        if ends_sentence(self._partial) and re.search(r"[^\W\d]", self._partial):
            yield from self._take(len(self._partial))

    def silence(self) -> Iterator[Cue]:
        """Whatever is still held. In captions that may be half a timing, which stays."""
        if self._partial.strip() and not self._captions.begun:
            yield from self._take(len(self._partial))

    def end(self) -> Iterator[Cue]:
        """Whatever follows is another file."""
        yield from self.feed("\n\n")
        self._captions = Arriving()

    def _take(self, length: int) -> Iterator[Cue]:
        taken, self._partial, self._begun = self._partial[:length], self._partial[length:], True
        yield from self._line(taken)

    def _line(self, line: str) -> Iterator[Cue]:
        for text in self._captions.read(line):
            if isinstance(text, Cue):
                yield from self._caption(text)
            elif not text.strip():
                self._between_sentences = True
                yield Cue([], self._speaker, new_turn=True)
            elif not self._is_unspoken(text):
                yield from self._labelled(text)

    def _is_unspoken(self, text: str) -> bool:
        time = self._times[0]
        of_panel = time is not None and panels.is_unspoken(text, time)
        return of_panel or is_note(text) or margins.is_page_mark(text)

    def _caption(self, cue: Cue) -> Iterator[Cue]:
        if cue.speaker or cue.new_turn:
            self._speaker = cue.speaker
            yield Cue([], cue.speaker, cue.new_turn)
        if len(cue.pieces) == 1:
            self._times = cue.pieces[0].start, cue.pieces[0].end
            yield from self._labelled(cue.pieces[0].text)
        else:
            yield Cue(cue.pieces, self._speaker)

    def _labelled(self, text: str) -> Iterator[Cue]:
        position = 0
        for label in candidates_on(0, text):
            if label.start >= position and self._is_label(label, text):
                yield from self._speech(text[position : label.start])
                position = label.end
                if label.name:
                    written = self._roll.speaker(label.name)
                    self._speaker = self._person(written) if written else None
                    yield Cue([], self._speaker, new_turn=not written)
                if label.time is not None:
                    self._times = label.time, None
        yield from self._speech(text[position:])

    def _speech(self, text: str) -> Iterator[Cue]:
        if text.strip():
            self._words.update(_SMALL_WORD.findall(text))
            self._between_sentences = may_end_turn(text)
            self._after_comma = text.rstrip()[-1] in WRITING.commas
            yield Cue([Piece(text, *self._times)], self._speaker)

    def _is_label(self, label: Label, text: str) -> bool:
        if label.name is None:
            return not self._captions.begun
        known = label.name.written in self._names or self._roll.knows(label.name)
        if label.layout is Layout.COLON:
            opens = not text[label.end :].lstrip()[:1].islower() or not self._is_subject(label.name)
            formal = label.name.capitals or label.name.titled or label.name.role
            # Where turns are labelled, a newcomer may cut in, or follow a line with no full stop.
            short = len(label.name.words) <= LONGEST_NAME_CUTTING_IN
            cuts_in = short and self._speaker is not None and not self._after_comma
            return known or formal or (opens and (self._between_sentences or cuts_in))
        if label.layout is Layout.INLINE:
            return known or label.name.capitals
        if label.layout is Layout.LOOSE:
            role_alone = label.name.role and label.end >= len(text)
            return label.time is not None or ((known or role_alone) and self._between_sentences)
        return known or label.layout in _SURE

    def _is_subject(self, name: Name) -> bool:
        """Return whether it may be what a speaker turns to, as in "China: they took our jobs"."""
        return self._words.issuperset(name.words) or places.code_of(name.written) is not None

    def _person(self, label: str) -> str:
        """A person keeps their first label, since sentences under it have been sent already."""
        if label not in self._names and len(self._names) < MOST_NAMES:
            *earlier, fullest = speakers.identify([*self._names, label])[0]
            same = (name for name, it in zip(self._names, earlier, strict=True) if it == fullest)
            self._names[label] = self._names.get(next(same, label), label)
            if self._names[label] == label:
                # A surname alone no longer stands for whoever bore it first.
                surname = speakers.surname_of(label)
                self._names |= {name: name for name in self._names if name.casefold() == surname}
        return self._names.get(label, label)
