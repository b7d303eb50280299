"""A small chart of a series, as SVG that needs no script or style sheet."""

from collections.abc import Sequence
from html import escape

from claimsift.checking.statistics.working import Amount
from claimsift.checking.statistics.writing import amount_in
from claimsift.records.spans import last_day_of, span_of
from claimsift.records.statistics import Point, Statistic
from claimsift.reports.terminal import printable

WIDTH, HEIGHT = 360, 140
LEFT, RIGHT, TOP, BOTTOM = 8, 352, 22, 118
LABELLED = 2
_TONES = {"supports": "#0b6657", "opposes": "#9a3412", "neutral": "#555d6b"}
_LINE, _AXIS, _INK = "#7c8594", "#c9cdd4", "#5a6270"


def chart_of(statistic: Statistic) -> str:
    """The values that were used are marked, and projections are dashed. The axis includes zero."""
    points, tone = statistic.chart, _TONES[statistic.stance]
    xs = _spread([_month(point) for point in points], LEFT, RIGHT)
    *ys, zero = _spread([*(point.value for point in points), 0], BOTTOM, TOP)
    used = [place for place, point in enumerate(points) if point in statistic.points]
    radius = 3.5 if len(used) < 9 else 2
    corners = [f"{x:.1f},{y:.1f}" for x, y in zip(xs, ys, strict=True)]
    projected = (at for at, point in enumerate(points) if point.period in statistic.projected)
    actual = next(projected, len(points))
    stroke = f'fill="none" stroke="{_LINE}" stroke-width="1.5"'
    dashed = " ".join(corners[max(actual - 1, 0) :])
    parts = [
        f'<path d="M{LEFT} {zero:.1f}H{RIGHT}" stroke="{_AXIS}"/>',
        f'<polyline points="{" ".join(corners[:actual])}" {stroke}/>',
        f'<polyline points="{dashed}" {stroke} stroke-dasharray="3 3"/>' * (actual < len(points)),
        *(_text(points[at].period, xs[at], HEIGHT - 5, _INK) for at in {0, len(points) - 1}),
        *(
            f'<circle cx="{xs[at]:.1f}" cy="{ys[at]:.1f}" r="{radius}" fill="{tone}"/>'
            for at in used
        ),
    ]
    ends = sorted({*used[:1], *used[-1:]}, key=ys.__getitem__)
    crowded = len(ends) == LABELLED and abs(xs[ends[0]] - xs[ends[1]]) < WIDTH / 4
    for number, at in enumerate(ends):
        label = amount_in(Amount(points[at].value, statistic.unit), statistic.language)
        below = number and crowded and ys[at] - ys[ends[0]] < 14
        parts.append(_text(label, xs[at], ys[at] + (17 if below else -8), tone, "600"))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" role="img" '
        f'aria-label="{escape(printable(statistic.series))}" direction="ltr" font-size="11" '
        f'font-family="system-ui, sans-serif">{"".join(parts)}</svg>'
    )


def _month(point: Point) -> float:
    if not (span := span_of(point.period)):
        return 0
    is_daily = span.months == 1 and len(point.period) > len("2024-07")
    return span.first + (last_day_of(point.period).day / 32 if is_daily else 0)


def _spread(values: Sequence[float], start: float, end: float) -> list[float]:
    low, high = min(values), max(values)
    return [
        start + (end - start) * ((each - low) / (high - low) if high > low else 0.5)
        for each in values
    ]


def _text(words: str, x: float, y: float, colour: str, weight: str = "400") -> str:
    anchor = "start" if x < WIDTH / 6 else "end" if x > WIDTH * 5 / 6 else "middle"
    # The isolate keeps a number and its Arabic unit in their own order.
    written = (
        f"\u2068{escape(words)}\u2069"
        if any(c > "\u05ff" and c.isalpha() for c in words)
        else escape(words)
    )
    return (
        f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="{colour}" '
        f'font-weight="{weight}">{written}</text>'
    )
