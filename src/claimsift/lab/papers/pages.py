"""Fill the tables of a docs page from the measured results.

python -m claimsift.lab.papers.pages docs/stancy.md docs/distortion.md
"""

import re
import sys
from pathlib import Path

from claimsift.lab.papers.distortion import report as distortion
from claimsift.lab.papers.runs import read_results
from claimsift.lab.papers.stancy import report as stancy

MEASURED = Path(__file__).with_name("results")
REPORTS = {"stancy": stancy.tables, "distortion": distortion.tables}
_PLACE = re.compile(r"(<!-- table: ([\w-]+) -->\n).*?(<!-- end -->)", re.DOTALL)


def refreshed(page: Path) -> str:
    tables = REPORTS[page.stem](read_results(MEASURED / page.stem))
    return _PLACE.sub(
        lambda place: f"{place[1]}\n{tables[place[2]].markdown()}\n{place[3]}",
        page.read_text("utf-8"),
    )


if __name__ == "__main__":
    for argument in map(Path, sys.argv[1:]):
        argument.write_text(refreshed(argument), "utf-8")
