"""Telling moderators and interviewers from the people whose claims get checked."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from claimsift.languages import WRITING
from claimsift.records.documents import Sentence

GUEST_QUESTIONS, HOST_QUESTIONS = 0.08, 0.18
"""In the training debates, the share of questions that few candidates pass and most hosts reach."""
_QUESTION = tuple(WRITING.question_marks)


def host_likeness(sentences: Sequence[Sentence]) -> NDArray[np.floating]:
    """From 0 to 1 for each sentence, by how much of its speaker's talk is questions."""
    said = Counter(sentence.speaker for sentence in sentences if sentence.speaker)
    asked = Counter(s.speaker for s in sentences if s.text.rstrip("\"”»' ").endswith(_QUESTION))
    # Five more sentences below, so that one question among few marks nobody as a host.
    shares = {speaker: asked[speaker] / (count + 5) for speaker, count in said.items()}
    if len(shares) < 2:
        return np.zeros(len(sentences))
    questions = [shares.get(sentence.speaker or "", 0) for sentence in sentences]
    return np.interp(questions, (GUEST_QUESTIONS, HOST_QUESTIONS), (0, 1))
