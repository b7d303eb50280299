"""Pinned evidence in a line of text."""

from claimsift.records.pins import PinnedEvidence, PinnedSeries
from claimsift.reports.hits import described
from claimsift.reports.places import file_name, is_web_address

OUTDATED = {
    "changed": "its source has changed since it was pinned",
    "gone": "its source has been removed since it was pinned",
}


def address_of(pin: PinnedEvidence) -> str | None:
    held = pin.passage or pin.fact_check or pin.link
    address = held.url if held else pin.source
    return address if is_web_address(address) else None


def latest_value(series: PinnedSeries) -> str:
    point = series.points[-1]
    return f"{point.period}: {point.value:,.15g} {series.unit}".strip()


def cited(pin: PinnedEvidence) -> str:
    text, origin = pin.text, address_of(pin)
    if hit := pin.passage or pin.fact_check:
        text, origin = described(hit)
    elif pin.series:
        origin = f"{latest_value(pin.series)}, {file_name(pin.series.source)}"
    remarks = [
        each for each in (origin, OUTDATED.get(pin.state), pin.note) if each and each != text
    ]
    return f"{text} ({'; '.join(remarks)})" if remarks else text
