"""A Report as one HTML file that needs no network and runs no script."""

import re
from collections.abc import Container, Iterator, Mapping
from datetime import date
from importlib.metadata import version
from pathlib import Path

import jinja2
from markupsafe import Markup

from claimsift.languages import LANGUAGES, wording
from claimsift.languages.detection import is_right_to_left
from claimsift.records.decisions import Decision
from claimsift.records.evidence import FactCheck
from claimsift.records.reports import JudgedPassage, Report
from claimsift.reports.charts import chart_of
from claimsift.reports.hits import further_matches
from claimsift.reports.places import clock, file_name, place_of, without_folders
from claimsift.reports.terminal import printable
from claimsift.stances.explanation import deciding

TEMPLATES = Path(__file__).with_name("templates")
SHADES = (0.25, 0.5, 0.75)
"""The scores at which a sentence of the transcript takes the next shade."""


def as_html(
    report: Report,
    decisions: Mapping[int, Decision] | None = None,
    corrected: Container[tuple[int, FactCheck | JudgedPassage]] = (),
) -> str:
    """`decisions` and the matches whose stance a person `corrected` go by sentence index."""
    language = report.language if report.language in LANGUAGES else "en"
    others = further_matches(report)
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        chart=lambda statistic: Markup(chart_of(statistic)),
        clock=clock,
        file_name=file_name,
        place=place_of,
        without_folders=without_folders,
        pieces=_pieces,
        direction=_direction,
        shade=lambda score: sum(score >= least for least in SHADES),
        number="{:,}".format,
        value="{:,.15g}".format,
    )
    environment.tests["web_address"] = lambda url: bool(re.match(r"https?://", url or "", re.I))
    page = environment.get_template("report.html").render(
        report=report,
        decisions=decisions or {},
        corrected=corrected,
        language=language,
        say=wording(language),
        others=others,
        listed={claim.index: claim.rank for claim in (*report.claims, *others)},
        today=date.today(),
        version=version("claimsift"),
    )
    return printable(page)


def _direction(language: str) -> str:
    return "rtl" if is_right_to_left(language) else "ltr"


def _pieces(passage: JudgedPassage) -> Iterator[tuple[str, float | None]]:
    """The text in order, with a weight on each deciding phrase."""
    position = 0
    for phrase in deciding(passage.phrases):
        yield passage.text[position : phrase.start], None
        yield phrase.text, phrase.weight
        position = phrase.end
    yield passage.text[position:], None
