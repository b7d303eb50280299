"""Telling moderators and interviewers from the people whose claims get checked."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from claimsift.languages import WRITING
from claimsift.records.documents import Sentence

_QUESTION = tuple(WRITING.question_marks)


@dataclass(frozen=True)
class Hosts:
    """A ranker's card gives these numbers."""

    guest_questions: float
    host_questions: float
    penalty: float

    def penalties(self, heard: Sequence[Sentence]) -> dict[str | None, float]:
        """The log-odds that each speaker loses, by how much of their talk is questions."""
        said = Counter(sentence.speaker for sentence in heard if sentence.speaker)
        asked = Counter(s.speaker for s in heard if s.text.rstrip("\"”»' ").endswith(_QUESTION))
        if len(said) < 2:
            return {}
        scale = (self.guest_questions, self.host_questions), (0, self.penalty)
        # Five more sentences below, so that one question among few marks nobody as a host.
        return {who: float(np.interp(asked[who] / (n + 5), *scale)) for who, n in said.items()}
