"""How the library's time and memory grow, and what a search costs beside embedding its query.

    python benchmarks/library.py politifact NEW.db    # needs the public data
    python benchmarks/library.py passages 1000000

Run it on an idle machine. For `passages` the text is generated and the vectors are random, since
embedding costs the same for every passage and would hide how the rest grows.
"""

import resource
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from itertools import product
from pathlib import Path
from unittest.mock import patch

import numpy as np

from claimsift import Library
from claimsift.lab.datasets import politifact
from claimsift.lab.libraries import politifact_library
from claimsift.runtime.embedder import shared_embedder

PASSAGES_IN_A_FILE, WORDS_IN_A_PASSAGE = 1000, 16
RANDOM = np.random.default_rng(0)


def median_ms(work: Callable[[str], object], texts: Sequence[str]) -> float:
    seconds = []
    for text in texts:
        started = time.perf_counter()
        work(text)
        seconds.append(time.perf_counter() - started)
    return 1000 * statistics.median(seconds)


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def with_politifact(file: Path) -> None:
    texts = [query.text for query in politifact.queries("test")]
    started = time.perf_counter()
    with politifact_library(file):
        print(
            f"import: {time.perf_counter() - started:.0f} s, {peak_megabytes():.0f} MB at the peak"
        )
    with Library(file) as library:
        library.search(texts[0])
        search = median_ms(library.search, texts)
    embedding = median_ms(lambda text: shared_embedder().embed([text]), texts)
    print(f"search: {search:.1f} ms, embedding {embedding:.1f} ms, {search / embedding:.1f} times")


def with_passages(folder: Path, count: int) -> None:
    syllables = ["".join(letters) for letters in product("bdfgklmnprtvz", "aiou")]
    words = np.array(["".join(parts) for parts in product(syllables, repeat=3)])

    def sentences(many: int) -> list[str]:
        """Word frequencies fall with rank, as in real text once its commonest words are gone."""
        ranks = np.exp(RANDOM.uniform(np.log(50), np.log(len(words)), (many, WORDS_IN_A_PASSAGE)))
        return [" ".join(row).capitalize() + "." for row in words[ranks.astype(int)].tolist()]

    def random_vectors(texts: Sequence[str]) -> np.ndarray:
        return RANDOM.standard_normal((len(texts), 384), np.float32) / 384**0.5

    for number in range(count // PASSAGES_IN_A_FILE):
        (folder / f"{number}.txt").write_text("\n\n".join(sentences(PASSAGES_IN_A_FILE)))
    files = list(folder.iterdir())
    with Library(folder / "library.db") as library:
        with patch.object(shared_embedder(), "embed", random_vectors):
            started = time.perf_counter()
            stored = sum(addition.passages for addition in library.add(files))
            adding = time.perf_counter() - started
            first, later = (median_ms(library.search, sentences(many)) for many in (1, 30))
        library.search("One query with the real embedder, so that its memory counts.")
    print(
        f"{stored:,} passages: add {adding:.1f} s, first search {first:.0f} ms, "
        f"then {later:.0f} ms, {peak_megabytes():.0f} MB at the peak, "
        f"file {(folder / 'library.db').stat().st_size / 1e6:.0f} MB"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        match sys.argv[1:]:
            case ["politifact", file] if not Path(file).exists():
                with_politifact(Path(file))
            case ["passages", count]:
                with_passages(Path(scratch), int(count))
            case _:
                sys.exit(__doc__)
