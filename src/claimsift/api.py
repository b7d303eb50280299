"""The verbs of the Python interface. The command line calls the same ones."""

import os
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from typing import Literal, Unpack, overload

from claimsift import checking, reading
from claimsift.arguments import Reading, checked_text, checked_top
from claimsift.errors import InputError
from claimsift.languages.detection import language_of
from claimsift.library.library import Library, PathLike, Paths, problems_of, search_of
from claimsift.library.storage import default_path
from claimsift.loading import ModelName, folder_for, load_classifier, load_ranker
from claimsift.ranking.ordering import ranked
from claimsift.records.claims import RankedSentence, Stance
from claimsift.records.documents import Document, Sentence
from claimsift.records.reports import Report
from claimsift.stances import phrases
from claimsift.stances.judging import Method, explained, judge

__all__ = [
    "check",
    "load_classifier",
    "rank",
    "read",
    "read_text",
    "stance",
    "stance_pairs",
]

Text = PathLike | Document | Sequence[str]
"""The path of a file, a Document, or a list of sentences."""
Units = Literal["chunks", "words"]


def read(path: PathLike, **options: Unpack[Reading]) -> Document:
    """Read a transcript, captions, a document, a table or a recording. "-" is standard input."""
    return reading.read(path, reading.ReadOptions(**options))


def read_text(text: str, *, name: str = "text", **options: Unpack[Reading]) -> Document:
    """Read a string as if it were a file's content."""
    return reading.read_text(text, name, reading.ReadOptions(**options))


def rank(
    source: Text, *, top: int | None = None, model: ModelName | None = None
) -> list[RankedSentence]:
    """The sentences from most to least worth checking."""
    checked_top(top)
    return ranked(_document(source).sentences, load_ranker(model))[:top]


@overload
def stance(
    claim: str,
    perspective: str,
    *,
    explain: bool = ...,
    units: Units = ...,
    method: Method = ...,
    model: ModelName | None = ...,
) -> Stance: ...


@overload
def stance(
    claim: str,
    perspective: list[str] | tuple[str, ...],
    *,
    explain: bool = ...,
    units: Units = ...,
    method: Method = ...,
    model: ModelName | None = ...,
) -> list[Stance]: ...


def stance(
    claim: str,
    perspective: str | Sequence[str],
    *,
    explain: bool = False,
    units: Units = "chunks",
    method: Method = "deletion",
    model: ModelName | None = None,
) -> Stance | list[Stance]:
    """Whether a perspective, or each of a list, supports the claim, opposes it or is neutral."""
    texts = [perspective] if isinstance(perspective, str) else perspective
    pairs = [(claim, text) for text in texts]
    stances = stance_pairs(pairs, explain=explain, units=units, method=method, model=model)
    return stances[0] if isinstance(perspective, str) else stances


def stance_pairs(
    pairs: Iterable[tuple[str, str]],
    *,
    explain: bool = False,
    units: Units = "chunks",
    method: Method = "deletion",
    model: ModelName | None = None,
) -> list[Stance]:
    """The stance of each (claim, perspective), in the order given."""
    if units not in ("chunks", "words"):
        raise InputError(f"units is {units!r}. Give 'chunks' or 'words'.")
    if method not in ("deletion", "stancy"):
        raise InputError(f"method is {method!r}. Give 'deletion' or 'stancy'.")
    checked = [
        (checked_text(claim, "A claim"), checked_text(perspective, "A perspective"))
        for claim, perspective in pairs
    ]
    classifiers = partial(load_classifier, model)
    stances = judge(checked, classifiers)
    return explained(stances, classifiers, getattr(phrases, units), method) if explain else stances


def check(
    source: Text,
    *,
    sources: Paths = (),
    library: Library | PathLike | None = None,
    top: int | None = None,
    model: ModelName | None = None,
    stance_model: ModelName | None = None,
) -> Report:
    """Rank, then find the earlier fact-checks and the passages for and against the best claims.

    `sources` are files and folders to search this once. With neither those nor a `library`, the
    user's default library is searched if there is one.
    """
    checked_top(top)
    document = _document(source)
    if stance_model:
        folder_for("stance", stance_model)
    paths = [sources] if isinstance(sources, str | os.PathLike) else list(sources)
    if library is None and not paths and default_path().exists():
        library = default_path()
    with ExitStack() as opened:
        if isinstance(library, str | os.PathLike):
            library = opened.enter_context(Library(library, create=False))
        libraries = [library] if library else []
        ranker = load_ranker(model)
        if paths:
            libraries.append(opened.enter_context(Library()))
            problems = problems_of(libraries[-1].add(paths), paths)
            document = replace(document, warnings=(*document.warnings, *problems))
        searches = [search_of(each) for each in libraries]
        classifiers = partial(load_classifier, stance_model)
        return checking.check(document, ranker, classifiers, searches, top)


def _document(source: Text) -> Document:
    if isinstance(source, Document):
        return source
    if isinstance(source, str) and ("\n" in source or len(source) > 1000):
        raise InputError("A string is taken as a path. For text, pass claimsift.read_text(text).")
    if isinstance(source, str | os.PathLike):
        return read(source)
    texts = [checked_text(text, "A sentence") for text in source]
    sentences = tuple(
        Sentence(index=index, text=text, language=language_of(text), paragraph=index)
        for index, text in enumerate(texts)
    )
    return Document(name="sentences", sentences=sentences, language=language_of(" ".join(texts)))
