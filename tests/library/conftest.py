import json

import pytest

from claimsift import Library
from claimsift.runtime.embedder import indexer, shared_embedder

CHECKS = [
    {"id": "crime", "claim": "Violent crime in Port Averly has tripled since 2021."},
    {"id": "tram", "claim": "The harbour tram carries 30,000 passengers a day.", "rating": "True"},
    {"id": "ferry", "claim": "The ferry to Skerry Island is the oldest in service."},
    {"id": "wheat", "claim": "ارتفعت أسعار القمح بنسبة 20 في المئة خلال العام الماضي."},
]


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        text = content if isinstance(content, str) else json.dumps(content, indent=1)
        path.write_text(text, "utf-8")
        return path

    return write


@pytest.fixture
def checks(write):
    return write("checks.jsonl", "\n".join(map(json.dumps, CHECKS)))


@pytest.fixture
def library(tmp_path):
    with Library(tmp_path / "desk.db") as opened:
        yield opened


@pytest.fixture
def embedded(monkeypatch):
    seen = []
    for each in (shared_embedder(), indexer()):
        monkeypatch.setattr(each, "embed", lambda t, embed=each.embed: seen.extend(t) or embed(t))
    return seen
