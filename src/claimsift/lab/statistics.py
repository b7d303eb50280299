"""Real and written claims, worked out with real tables."""

from collections.abc import Sequence
from pathlib import PurePath

from claimsift.checking.checker import Checker
from claimsift.checking.context import Claim
from claimsift.lab.datasets import statistics, tsver
from claimsift.lab.datasets.files import fetch
from claimsift.lab.datasets.statistics import Labelled
from claimsift.lab.libraries import filled
from claimsift.lab.metrics import percent
from claimsift.languages.detection import language_of
from claimsift.library.collection import Collection
from claimsift.records.statistics import Statistic
from claimsift.runtime.cache import cache_folder

Figures = dict[str, float]
Result = tuple[Labelled, tuple[Statistic, ...]]


def table_library(folder: str = "") -> Collection:
    """Return a library of the real tables whose names begin with `folder`."""
    library = Collection()
    for name, given in statistics.tables().items():
        if name.startswith(folder):
            library.add([fetch(name)], given=given)
    return library


def tsver_library() -> Collection:
    return filled(cache_folder() / "tsver.db", tsver.write_tables)


def statistics_figures(split: str) -> dict[str, Figures]:
    spoken = statistics.spoken(split)
    english = [each for each in spoken if not _is_arabic(each.text)]
    arabic = [each for each in spoken if _is_arabic(each.text)]
    with tsver_library() as owid, table_library() as real, table_library("statistics/") as six:
        sets = {
            "TSVer": (tsver.claims(split), owid),
            "speeches, English": (english, real),
            "news, Arabic": (arabic, real),
            "PolitiFact's claims": (statistics.checked(split), six),
            "written claims": (statistics.written(split), six),
        }
        return {
            f"{name}, {split}": figures_of([*zip(claims, worked_out(claims, library), strict=True)])
            for name, (claims, library) in sets.items()
        }


def figures_of(results: Sequence[Result]) -> Figures:
    """A side on a claim that no table settles is a wrong one."""
    pairs = [(claim.stance, side_of(found)) for claim, found in results]
    figures = {
        "claims": len(pairs),
        "settled": sum(stance != "neutral" for stance, _ in pairs),
        "% of those right": percent([ours == side for ours, side in pairs if ours != "neutral"]),
        "% of all right": percent([ours == side != "neutral" for ours, side in pairs]),
        "% of all wrong": percent([ours != side != "neutral" for ours, side in pairs]),
        "% of sides right": percent([ours == side for ours, side in pairs if side != "neutral"]),
    }
    if any(claim.tables for claim, _ in results):
        tables = [(claim.tables, files_of(found)) for claim, found in results]
        figures["% with its table"] = percent([bool(its & shown) for its, shown in tables if its])
        figures["% only other tables"] = percent([bool(s and not its & s) for its, s in tables])
    return figures


def side_of(found: Sequence[Statistic]) -> str:
    """Return the side of a sentence, which is opposed if any of its assertions is."""
    stances = {each.stance for each in found}
    return next((side for side in ("opposes", "supports") if side in stances), "neutral")


def files_of(found: Sequence[Statistic]) -> set[str]:
    return {PurePath(name).name for each in found for name in each.source.split(", ")}


def worked_out(labelled: list[Labelled], library: Collection) -> list[tuple[Statistic, ...]]:
    """Return the results of each, read alone with its speaker, date and place."""
    claims = [
        Claim(each.text, language_of(each.text), each.speaker, each.date, place=each.place)
        for each in labelled
    ]
    return Checker(libraries=[library]).statistics(claims)


def _is_arabic(text: str) -> bool:
    return language_of(text) == "ar"
