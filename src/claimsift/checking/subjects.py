"""Giving a sentence its subject: one that a desk follows, or else one of the usual ones."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from claimsift.arguments import checked_label
from claimsift.errors import InputError
from claimsift.languages import LANGUAGES, wording
from claimsift.languages.terms import folded, terms
from claimsift.messages import Message
from claimsift.records.subjects import Subject
from claimsift.runtime.embedder import shared_embedder
from claimsift.runtime.recent import Recent

MOST_FOLLOWED = 50
FOR_A_WORD = 0.1
"""What a sentence's closeness to a subject gains by having one of its words."""
USUAL_FROM, FOLLOWED_FROM = 0.25, 0.4


class Subjects:
    def __init__(self, followed: tuple[Subject, ...]) -> None:
        self._own = [each for each in followed if each.words or each.name not in usual()]
        named = [(each.name, *each.words) for each in self._own]
        self._words = [*named, *usual().values()]
        self._terms = [[{*terms(word)} for word in words if terms(word)] for words in self._words]
        self._recent: Recent[str, str | None] = Recent(50_000)

    def of(self, texts: Sequence[str]) -> list[str | None]:
        found = self._recent.of(texts, self._choose)
        return [found[text] for text in texts]

    def _choose(self, texts: Sequence[str]) -> Iterable[str | None]:
        names, own = [*(each.name for each in self._own), *usual()], len(self._own)
        vectors = shared_embedder().remembered(texts)
        for text in texts:
            said = {*terms(text)}
            has_a_word = np.array([any(word <= said for word in its) for its in self._terms])
            by_meaning = [(its @ vectors[text]).max() / 2 for its in self._vectors]
            closeness = np.add(by_meaning, self._centres @ vectors[text] / 2)
            closeness += FOR_A_WORD * has_a_word
            # A followed subject is often a part of a usual one, so it need not be the closest.
            among = (has_a_word | (closeness >= FOLLOWED_FROM)) & (np.arange(len(names)) < own)
            among = among if among.any() else closeness >= USUAL_FROM
            yield names[np.where(among, closeness, -1).argmax()] if among.any() else None

    @cached_property
    def _vectors(self) -> list[NDArray[np.float32]]:
        vectors = shared_embedder().remembered([word for its in self._words for word in its])
        return [np.array([vectors[word] for word in its]) for its in self._words]

    @cached_property
    def _centres(self) -> NDArray[np.float32]:
        sums = np.array([each.sum(0) for each in self._vectors])
        return np.asarray(sums / np.linalg.norm(sums, axis=1, keepdims=True), np.float32)


@lru_cache(maxsize=8)
def with_followed(followed: tuple[Subject, ...]) -> Subjects:
    return Subjects(followed)


@cache
def usual() -> dict[str, list[str]]:
    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return {name: words.split(", ") for name, words in table.items()}


def parsed(lines: Iterable[str], followed: Sequence[Subject] = ()) -> tuple[Subject, ...]:
    """Read subjects as people type them: "Health", or "Fishing: quotas, trawlers".

    A name alone means the followed or usual subject of that name, if there is one.
    """
    known = {
        folded(shown): Subject(name)
        for language in LANGUAGES
        for name, label in wording(language)["subjects"].items()
        for shown in (name, label)
    } | {folded(each.name): each for each in followed}
    found: dict[str, Subject] = {}
    for line in filter(None, (checked_label(each, "A subject") for each in lines)):
        name, _, rest = (part.strip() for part in line.partition(":"))
        words = tuple(filter(None, map(str.strip, re.split("[,،;؛]", rest))))
        if not any(map(str.isalnum, name)):
            raise InputError(Message("subject_without_name", line=line))
        subject = Subject(name, words) if words else known.get(folded(name), Subject(name))
        found[folded(subject.name)] = subject
    if len(found) > MOST_FOLLOWED:
        raise InputError(Message("too_many_subjects", limit=MOST_FOLLOWED))
    return tuple(found.values())
