"""Draws a figure by year, as a small chart for each power. All the charts of a figure have the same scales."""

import math
from collections.abc import Callable, Mapping, Sequence

from raspad.draw.svg import polyline, tag, text
from raspad.study.types import PowerFigures, Side, Study

WIDTH, HEIGHT = 200, 124
LEFT, RIGHT, TOP, BOTTOM = 26, 194, 8, 104
INK = "currentColor"

Line = Mapping[int, float]  # by year


def vp_charts(study: Study) -> dict[str, str]:
    """Chart each power's mean VP at the end of each year. The start stands as the end of the year before."""
    return _charts(study, "VP", lambda side, power: {side.start.phase.year - 1: power.start_vp, **_vp(side, power)})


def favor_charts(study: Study) -> dict[str, str]:
    """Chart each power's mean total Favor. There are no charts for a variant without a Favor Map."""
    return _charts(study, "Favor", lambda side, power: dict(zip(side.years, power.favor_by_year, strict=False)))


def _vp(side: Side, power: PowerFigures) -> Line:
    return dict(zip(side.years, power.vp_by_year, strict=True))


def _charts(study: Study, what: str, line_of: Callable[[Side, PowerFigures], Line]) -> dict[str, str]:
    by_power: dict[str, dict[str, Line]] = {}
    for side in study.sides:
        for power, figures in side.powers.items():
            if line := line_of(side, figures):
                by_power.setdefault(power, {})[side.key] = line
    points = [point for lines in by_power.values() for line in lines.values() for point in line.items()]
    if not points:
        return {}
    years = (min(year for year, _ in points), max(year for year, _ in points))
    top = 2 * math.ceil(max(value for _, value in points) / 2) or 2  # even, so that its half is a whole number
    return {power: _chart(what, lines, years, top) for power, lines in by_power.items()}


def _chart(what: str, lines: Mapping[str, Line], years: Sequence[int], top: int) -> str:
    first, last = years

    def across(year: int) -> float:
        return LEFT + (RIGHT - LEFT) * (year - first) / (last - first or 1)

    def down(value: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * value / top

    body = text(first, (LEFT, HEIGHT - 4), 13, INK, "start") + text(last, (RIGHT, HEIGHT - 4), 13, INK, "end")
    for level in (0, top // 2, top):
        body += tag("path", d=polyline([(LEFT, down(level)), (RIGHT, down(level))]), stroke=INK, stroke_opacity=0.2)
        body += text(level, (LEFT - 5, down(level) + 4), 13, INK, "end")
    described = []
    for side, line in lines.items():
        points = [(across(year), down(value)) for year, value in line.items()]
        body += tag("path", d=polyline([points[0], *points]), data_line=side)  # repeated, so one year shows as a dot
        values = list(line.values())
        whose = f" in {side.upper()}" if len(lines) > 1 else ""
        described.append(f"{what}{whose} goes from {values[0]:.1f} to {values[-1]:.1f}.")
    return tag("svg", body, viewBox=f"0 0 {WIDTH} {HEIGHT}", role="img", aria_label=" ".join(described))
