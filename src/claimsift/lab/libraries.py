"""The benchmarks' libraries. Each is filled from files as a user's would be, and kept."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from claimsift.lab.datasets import arabic_checks, assignments, politifact
from claimsift.lab.datasets.evidence import Sourced
from claimsift.lab.datasets.files import addresses
from claimsift.lab.datasets.transcripts import events
from claimsift.library.collection import Collection, problems_of
from claimsift.runtime.cache import cache_folder

LAST_EARLY_YEAR = "2016"


def politifact_library(path: Path | None = None) -> Collection:
    def write(folder: Path) -> None:
        rows = (
            {**check._asdict(), "date": check.stated, "publisher": "PolitiFact"}
            for check in politifact.checks()
        )
        write_rows(folder / "politifact.jsonl", rows)

    return filled(path or cache_folder() / "politifact.db", write)


def arabic_library() -> Collection:
    def write(folder: Path) -> None:
        write_rows(folder / "arabic.jsonl", (each._asdict() for each in arabic_checks.reviews()))

    return filled(cache_folder() / "arabic.db", write)


def early_debates_library() -> Collection:
    """They are years older than the development events."""

    def write(folder: Path) -> None:
        for event in events():
            if event.name < LAST_EARLY_YEAR:
                said = (f"{each.speaker}: {each.text}" for each in event.document.sentences)
                (folder / f"{event.name}.txt").write_text("\n".join(said), "utf-8")

    return filled(cache_folder() / "early-debates.db", write)


def assignment_library(name: str) -> Collection:
    dates = {}

    def write(folder: Path) -> None:
        for source in assignments.sources_of(name):
            path = folder / Path(source).name
            path.write_bytes(assignments.content_of(source))
            dates[path] = addresses()[source].date

    return filled(cache_folder() / f"{name}.db", write, dates)


def pooled_library(name: str, claims: Sequence[Sourced]) -> Collection:
    """All the claims' pages. A file is named after its claim's place, which `owner_of` gives."""

    def write(folder: Path) -> None:
        for number, claim in enumerate(claims):
            for place, page in enumerate(claim.pages):
                heading = [f"# {page.title}"] if page.title else []
                text = "\n\n".join([*heading, *page.paragraphs])
                kind = "md" if page.title else "txt"
                (folder / f"{number}-{place}.{kind}").write_text(text, "utf-8")

    return filled(cache_folder() / f"{name}.db", write)


def owner_of(source: str) -> int:
    return int(Path(source).stem.partition("-")[0])


def write_rows(path: Path, rows: Iterable[object]) -> None:
    path.write_text("".join(json.dumps(row, default=str) + "\n" for row in rows), "utf-8")


def filled(
    path: Path, write: Callable[[Path], None], dates: Mapping[Path, str | None] | None = None
) -> Collection:
    """It gets its name only when it is whole, so a library that is there is used as it is."""
    if not (path.exists() and _holds_something(path)):
        partial = path.with_suffix(".partial")
        partial.unlink(missing_ok=True)
        with TemporaryDirectory() as folder, Collection(partial) as library:
            write(Path(folder))
            for source, day in (dates or {Path(folder): None}).items():
                problems_of(library.add([source], date=day), [source])
        partial.replace(path)
    return Collection(path)


def _holds_something(path: Path) -> bool:
    with Collection(path) as library:
        return bool(library.size().sources)
