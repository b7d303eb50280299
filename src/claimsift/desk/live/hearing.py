"""From steps to sentences. The same steps always lead to the same state, which restarts rely on."""

import re
from collections import deque
from collections.abc import Iterable
from copy import deepcopy
from typing import NamedTuple

from claimsift.desk.live.lines import Lines
from claimsift.desk.live.splitter import Splitter
from claimsift.newsroom.store.live_steps import Step
from claimsift.newsroom.store.transcripts import Unfinished
from claimsift.records.documents import Sentence

_QUIET = ("pause", "silence")
# A program that writes in blocks falls silent in the middle of a word or a figure.
_MAY_GO_ON = re.compile(r"(?:\w|\d[.,])\Z")
_GOES_ON = re.compile(r"\w\0\S|\d[.,]\0\d")


class Heard(NamedTuple):
    sentence: Sentence
    opens_paragraph: bool
    completes: Sentence | None
    """The start of this sentence, if that was cut off and given as one."""


class Hearing:
    def __init__(self, language: str | None = None, names: Iterable[str] = ()) -> None:
        self._lines, self._splitter = Lines(names), Splitter(language)
        self._paragraph: int | None = None
        self._ending = ""
        self._cut: tuple[Step, Unfinished] | None = None
        """The step that last cut the text short, and what it left unfinished."""
        self._cut_off: deque[Sentence] = deque()

    @property
    def language(self) -> str:
        return self._splitter.language

    @property
    def unfinished(self) -> Unfinished:
        return self._cut[1] if self._cut else self._splitter.unfinished

    def take(self, step: Step) -> list[Heard] | None:
        """None if the step changed nothing, as most pauses do not."""
        if step.kind == "end" or (step.kind in _QUIET and _MAY_GO_ON.search(self._ending)):
            return self._cut_short(step)
        cut, self._cut = self._cut, None
        over: list[Heard] = []
        if cut and cut[0].kind in _QUIET and not _GOES_ON.search(f"{self._ending}\0{step.text}"):
            over = self._advance(cut[0]) or []
        self._ending = (self._ending + step.text)[-2:] if step.kind == "text" else ""
        later = self._advance(step)
        return None if later is None and not cut else over + (later or [])

    def _cut_short(self, step: Step) -> list[Heard] | None:
        """The text may go on after all, so a sentence that this gives stays open."""
        if step.kind in _QUIET and self._cut and self._cut[0].kind in (step.kind, "end"):
            return None
        ahead = deepcopy(self)
        if (last := ahead._advance(step)) is not None:
            self._cut = step, ahead._splitter.unfinished
            self._cut_off = deque(each.sentence for each in last)
        return last

    def _advance(self, step: Step) -> list[Heard] | None:
        if step.kind == "text":
            self._lines.attribute(step.speaker, step.start, step.end)
            cues = list(self._lines.feed(step.text))
        elif step.kind == "pause":
            cues = list(self._lines.pause())
        else:
            cues = list(self._lines.silence() if step.kind == "silence" else self._lines.end())
        idle = step.kind == "pause" or (
            step.kind == "silence" and not self._splitter.unfinished.text
        )
        if idle and not cues:
            return None
        over = [sentence for cue in cues for sentence in self._splitter.add(cue)]
        if step.final or step.kind not in ("text", "pause"):
            over += self._splitter.flush()
        return [self._heard(sentence) for sentence in over]

    def _heard(self, sentence: Sentence) -> Heard:
        opens, self._paragraph = sentence.paragraph != self._paragraph, sentence.paragraph
        return Heard(sentence, opens, self._cut_off.popleft() if self._cut_off else None)
