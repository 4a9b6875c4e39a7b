"""Draws a simulation's results, as bars with their confidence intervals."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from raspad.draw import style
from raspad.draw.svg import document, tag, text

NAMES_WIDTH = 230
COLUMN_WIDTH = 410
LONGEST_BAR = 300
FIRST_ROW = 160
ROW_HEIGHT = 46


class _Measure(NamedTuple):
    heading: str
    key: str  # the key in a power's results
    figure: str  # the number to plot, under that key
    format: str


class _Bar(NamedTuple):
    color: str
    value: float
    low: float
    high: float


MEASURES = (
    _Measure("Wins", "wins", "rate", ".0%"),
    _Measure("Survival", "survival", "rate", ".0%"),
    _Measure("Mean VP", "vp", "mean", ".1f"),
)


def chart(results: Mapping[str, Any]) -> str:
    """Draw the chart. `results` is the plain data that `simulate` returns."""
    powers = sorted(results["powers"].values(), key=lambda row: (-row["wins"]["rate"], -row["vp"]["mean"]))
    width = NAMES_WIDTH + COLUMN_WIDTH * len(MEASURES)
    height = FIRST_ROW + ROW_HEIGHT * len(powers) + 70
    title = f"{results['variant']}: {results['games']} games between bots"
    footnote = f"Whiskers are 95% intervals. Games stop after {results['years']} years."
    parts = [
        tag("rect", width=width, height=height, fill=style.PAPER),
        text(title, (width / 2, 62), 42, font_family=style.SERIF),
        text(footnote, (width / 2, height - 28), 21, style.SOFT_INK),
    ]
    for index, power in enumerate(powers):
        parts.append(text(power["name"], (NAMES_WIDTH - 20, FIRST_ROW + ROW_HEIGHT * index + 8), 25, anchor="end"))
    for index, measure in enumerate(MEASURES):
        bars = [_read_bar(power, measure) for power in powers]
        parts += _column(measure, bars, left=NAMES_WIDTH + COLUMN_WIDTH * index)
    return document("".join(parts), (width, height), title)


def _read_bar(power: Mapping[str, Any], measure: _Measure) -> _Bar:
    cell = power[measure.key]
    value = cell[measure.figure]
    if cell["low"] is None:  # a mean of one game has no interval
        return _Bar(power["color"], value, low=value, high=value)
    return _Bar(power["color"], value, cell["low"], cell["high"])


def _column(measure: _Measure, bars: Sequence[_Bar], left: int) -> Iterator[str]:
    scale = LONGEST_BAR / (max(bar.high for bar in bars) or 1)
    yield text(measure.heading, (left, 122), 26, anchor="start", font_weight=700)
    for index, bar in enumerate(bars):
        y = FIRST_ROW + ROW_HEIGHT * index
        low, high = left + scale * bar.low, left + scale * bar.high
        whisker = f"M{low:.1f},{y - 7}v14m0,-7H{high:.1f}m0,-7v14"
        yield tag("rect", x=left, y=y - 14, width=scale * bar.value, height=28, fill=bar.color, stroke=style.INK)
        yield tag("path", d=whisker, fill="none", stroke="#fff", stroke_width=4.5)
        yield tag("path", d=whisker, fill="none", stroke=style.INK, stroke_width=2)
        yield text(format(bar.value, measure.format), (high + 10, y + 8), 22, anchor="start")
