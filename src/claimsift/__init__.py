"""Rank the claims in a text and find the evidence for and against them.

The names in `__all__` are the whole public interface. They load on first use, so that the command
line starts quickly.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from claimsift.api import (
        Library,
        check,
        digest,
        history,
        rank,
        read,
        read_text,
        stance,
        stance_pairs,
    )
    from claimsift.errors import ClaimsiftError
    from claimsift.records.assertions import Assertion
    from claimsift.records.claims import RankedSentence, Stance
    from claimsift.records.digests import Digest, History
    from claimsift.records.documents import Document, Sentence
    from claimsift.records.evidence import FactCheck, Passage
    from claimsift.records.following import Followed, Update
    from claimsift.records.reports import Report

# Both report their use to their makers unless told otherwise before they load.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

__all__ = [
    "Assertion",
    "ClaimsiftError",
    "Digest",
    "Document",
    "FactCheck",
    "Followed",
    "History",
    "Library",
    "Passage",
    "RankedSentence",
    "Report",
    "Sentence",
    "Stance",
    "Update",
    "check",
    "digest",
    "history",
    "rank",
    "read",
    "read_text",
    "stance",
    "stance_pairs",
]

_HOMES = {
    "Assertion": "records.assertions",
    "ClaimsiftError": "errors",
    "Digest": "records.digests",
    "Document": "records.documents",
    "FactCheck": "records.evidence",
    "Followed": "records.following",
    "History": "records.digests",
    "Passage": "records.evidence",
    "RankedSentence": "records.claims",
    "Report": "records.reports",
    "Sentence": "records.documents",
    "Stance": "records.claims",
    "Update": "records.following",
}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'claimsift' has no attribute {name!r}")
    return getattr(import_module(f"claimsift.{_HOMES.get(name, 'api')}"), name)


def __dir__() -> list[str]:
    return __all__
