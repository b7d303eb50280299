"""TSVer (Strong and Vlachos 2025): checked claims, and 400 tables from Our World in Data."""

import csv
import json
from functools import cache
from pathlib import Path

import yaml

from claimsift.claims.periods import day_of
from claimsift.lab.datasets import assertions
from claimsift.lab.datasets.files import fetch
from claimsift.lab.datasets.statistics import Labelled

FOLDER = "statistics/tsver"
STANCES = {"Supported": "supports", "Refuted": "opposes"}


def claims(split: str) -> list[Labelled]:
    """Return the open claims, split as they are for the reader. Cherry-picking is neutral."""
    held_out = {each.text for each in assertions.sentences("test")}
    files = (fetch(f"{FOLDER}/tsver_{name}.jsonl") for name in ("dev", "test"))
    return [
        Labelled(
            STANCES.get(row["Verdict"], "neutral"),
            text,
            str(day_of(row["Date"])),
            None,
            row["Claimant"] or None,
            frozenset(f"{name}.csv" for name in row["TimeSeries"]),
        )
        for file in files
        for row in map(json.loads, file.read_bytes().splitlines())
        if ((text := " ".join(row["Claim"].split())) in held_out) == (split == "test")
    ]


@cache
def titles() -> dict[str, tuple[str, str]]:
    """Return each file's title and unit."""
    about = json.loads(fetch(f"{FOLDER}/time_series/metadata.json").read_bytes())
    return {each["filename"]: (each["title"], each["unit"]) for each in about}


def write_tables(folder: Path) -> None:
    """Write them as their publisher does, with a row for each country and year."""
    names = yaml.safe_load(fetch(f"{FOLDER}/time_series/country_codes.yaml").read_bytes())
    for name, (title, unit) in titles().items():
        wide = fetch(f"{FOLDER}/time_series/csv/{name}").read_text("utf-8").splitlines()
        header, *rows = csv.reader(wide)
        long = (
            (names.get(code, [code])[0], code, row[0], row[at])
            for at, code in enumerate(header[1:], 1)
            for row in rows
            if row[at]
        )
        with (folder / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("Entity", "Code", "Year", f"{title} ({unit})"), *long])
