"""The time for one claim among 50,000 series, beside that of a search for passages.

python benchmarks/series.py
"""

import random
import tempfile
import time
from pathlib import Path
from statistics import mean

from babel import Locale

from claimsift.checking import retrieval
from claimsift.checking.checker import STATISTICS, Checker
from claimsift.checking.term_index import TermIndex
from claimsift.library.collection import Collection
from claimsift.reading import of_sentences

MEASURES, PLACES, YEARS, PASSAGES = 250, 200, range(1995, 2025), 2000
SUBJECTS = ("Unemployment", "Exports", "Population", "Murders", "Spending", "Emissions", "Debt")
FORMS = (
    "{} in {} was 40 million in 2020.",
    "{} in {} doubled between 2000 and 2020.",
    "{} in {} was the highest in 20 years in 2021.",
    "{} in {} was the highest in the world in 2021.",
)


def main() -> None:
    rng = random.Random(0)
    places = [name for code, name in Locale("en").territories.items() if code.isalpha()][:PLACES]
    kinds = ["", *(f" of kind {a}{b}x" for a in "abcdefg" for b in "hijklm")]
    measures = [subject + kind for kind in kinds for subject in SUBJECTS][:MEASURES]
    with tempfile.TemporaryDirectory() as folder, Collection(Path(folder, "a.db")) as library:
        rows = [f"Country,Indicator,{','.join(map(str, YEARS))}"]
        rows += (
            f"{place},{measure},{','.join(str(rng.randrange(10**8)) for _ in YEARS)}"
            for measure in measures
            for place in places
        )
        Path(folder, "table.csv").write_text("\n".join(rows), "utf-8")
        claims = [
            rng.choice(FORMS).format(rng.choice(SUBJECTS), rng.choice(places))
            for _ in range(PASSAGES)
        ]
        Path(folder, "text.txt").write_text("\n\n".join(claims[100:]), "utf-8")
        started = time.perf_counter()
        library.add([Path(folder, "table.csv")])
        print(f"{library.size().series:,} series added in {time.perf_counter() - started:.0f} s")
        library.add([Path(folder, "text.txt")])
        for name, stages in (("series", STATISTICS), ("passages", (retrieval.find_passages,))):
            times = []
            for claim in claims[:100]:
                document, started = of_sentences([claim]), time.perf_counter()
                Checker(libraries=[library]).examine(
                    TermIndex(document), document.sentences, stages
                )
                times.append(1000 * (time.perf_counter() - started))
            first, *rest = times
            print(f"{name}: first {first:.0f} ms, mean {mean(rest):.0f}, longest {max(rest):.0f}")


if __name__ == "__main__":
    main()
