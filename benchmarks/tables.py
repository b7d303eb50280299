"""The time to add TSVer's 400 tables, a row for each country and year, and how whole they come out.

python benchmarks/tables.py TSVER/time_series
"""

import csv
import json
import resource
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import yaml


def write_tables(source: Path, folder: Path) -> dict[str, dict[str, tuple[str, float]]]:
    """Return each file's figures by their cells, with their years."""
    names = yaml.safe_load((source / "country_codes.yaml").read_text("utf-8"))
    figures = {}
    for about in json.loads((source / "metadata.json").read_text("utf-8")):
        header, *rows = csv.reader((source / "csv" / about["filename"]).open(encoding="utf-8"))
        long = [
            (names.get(code, [code])[0], code, row[0], row[at])
            for at, code in enumerate(header[1:], 1)
            for row in rows
            if row[at]
        ]
        with (folder / about["filename"]).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("Entity", "Code", "Year", about["title"]), *long])
        figures[about["filename"]] = {
            f"D{line}": (year, float(value)) for line, (*_, year, value) in enumerate(long, 2)
        }
    return figures


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder, library = Path(temporary, "tables"), Path(temporary, "library.db")
        folder.mkdir()
        figures = write_tables(Path(sys.argv[1]), folder)
        command = [sys.executable, "-c", "from claimsift.cli import main; main()", "library", "add"]
        subprocess.run([*command, folder, "--library", library], capture_output=True, check=False)
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        stored = """SELECT address, points FROM series JOIN measures ON measures.id = measure
            JOIN sources ON sources.id = source"""
        same = other = 0
        with closing(sqlite3.connect(library)) as connection:
            for address, points in connection.execute(stored):
                given = figures[Path(address).name]
                found = [
                    given.get(cell) == (year, value) for year, value, cell in json.loads(points)
                ]
                same, other = same + sum(found), other + found.count(False)
    total = sum(map(len, figures.values()))
    print(f"{used.ru_utime + used.ru_stime:.0f} CPU seconds for {total:,} figures")
    print(
        f"{same:,} came out the same, {other:,} otherwise and {total - same - other:,} not at all"
    )


if __name__ == "__main__":
    main()
