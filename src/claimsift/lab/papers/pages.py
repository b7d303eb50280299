"""Fill the tables of a docs page from the measured results.

python -m claimsift.lab.papers.pages docs/stancy.md docs/distortion.md
"""

import re
import sys
from pathlib import Path

from claimsift.lab.papers.distortion import report as distortion
from claimsift.lab.papers.runs import read_results
from claimsift.lab.papers.stancy import report as stancy
from claimsift.lab.papers.tables import Table

MEASURED = Path(__file__).with_name("results")
REPORTS = {"stancy": stancy.tables, "distortion": distortion.tables}
_PLACE = re.compile(r"(<!-- table: ([\w/-]+) -->\n).*?(<!-- end -->)", re.DOTALL)


def measured_tables(paper: str) -> dict[str, Table]:
    """A subfolder holds an ablation, and its tables are called "subfolder/table"."""
    report, folder = REPORTS[paper], MEASURED / paper
    tables = report(read_results(folder))
    for ablation in filter(Path.is_dir, folder.iterdir()):
        for name, table in report(read_results(ablation)).items():
            tables[f"{ablation.name}/{name}"] = table
    return tables


def refreshed(page: Path) -> str:
    tables = measured_tables(page.stem)
    return _PLACE.sub(
        lambda place: f"{place[1]}\n{tables[place[2]].markdown()}\n{place[3]}",
        page.read_text("utf-8"),
    )


if __name__ == "__main__":
    for argument in map(Path, sys.argv[1:]):
        argument.write_text(refreshed(argument), "utf-8")
