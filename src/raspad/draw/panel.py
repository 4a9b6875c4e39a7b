"""Draws the side panel: the phase, the standings, a legend and the credits."""

import math
from collections.abc import Iterator, Mapping, Sequence
from textwrap import wrap
from typing import NamedTuple

from raspad.draw import pieces, style
from raspad.draw.legend import board_legend
from raspad.draw.pieces import Spot
from raspad.draw.provenance import board_note
from raspad.draw.svg import tag, text
from raspad.model.units import UnitKind
from raspad.model.variant import Power, Variant
from raspad.report.schema import Standing

WIDTH = 700
LEFT, RIGHT = 44, WIDTH - 44
HEADER_Y = 310  # of the standings
STANDING_HEIGHT = 74
BAR_LEFT = LEFT + 62
LONGEST_NAME = 18
LEGEND_ROW_HEIGHT = 62
LEGEND_COLUMN_WIDTH = 312
CREDIT_LINE_LENGTH = 68


class _StandingColumns(NamedTuple):
    """The x coordinate of each column of the standings."""

    bar_right: int
    units: int
    dp: int
    favor: Mapping[str, int]  # by slice


def panel(variant: Variant, heading: str, caption: str, rows: Sequence[Standing]) -> tuple[str, float]:
    """Draw the panel. Return its SVG, and the height that it needs."""
    parts = [
        text(variant.name, (WIDTH / 2, 104), _size_to_fit(variant.name, 72, 1450), font_family=style.SERIF),
        _rule(134),
        text(heading, (WIDTH / 2, 196), 52, font_family=style.SERIF, font_style="italic"),
        text(caption, (WIDTH / 2, 238), _size_to_fit(caption, 26, 1500), style.SOFT_INK),
    ]
    columns = _columns(variant)
    parts += _header(variant, columns)
    for index, row in enumerate(rows):
        parts.append(_standing(variant, row, columns, y=HEADER_Y + 52 + STANDING_HEIGHT * index))
    y = HEADER_Y + STANDING_HEIGHT * len(rows) + 44
    parts.append(_rule(y))

    y += 56
    entries = board_legend(variant)
    per_column = math.ceil(len(entries) / 2)
    for index, (symbol, words) in enumerate(entries):
        column, line = divmod(index, per_column)
        placing = f"translate({LEFT + 36 + LEGEND_COLUMN_WIDTH * column},{y + LEGEND_ROW_HEIGHT * line})"
        parts.append(tag("g", symbol + text(words, (54, 8), 24, anchor="start"), transform=placing))
    y += LEGEND_ROW_HEIGHT * per_column

    for words in wrap(credits_for(variant, in_brief=True), CREDIT_LINE_LENGTH):
        y += 28
        parts.append(text(words, (WIDTH / 2, y), 21, style.SOFT_INK))
    return "".join(parts), y + 44


def _size_to_fit(words: str, largest: int, room: int) -> int:
    """Choose a font size, at most `largest`, such that the size times the number of letters is within `room`."""
    return min(largest, room // max(1, len(words)))


def _rule(y: float) -> str:
    return tag("path", d=f"M{LEFT},{y}H{RIGHT}", stroke=style.INK, stroke_width=1.5)


def credits_for(variant: Variant, *, in_brief: bool = False) -> str:
    note = board_note(variant)
    if in_brief:
        note = note.partition("\n\n")[0]
    words = f"{note} {variant.data.get('credit', '')}"
    has_bundled_outlines = isinstance(variant.data.get("outlines"), str)
    if has_bundled_outlines and not variant.image:
        words += " Made with Natural Earth."
    return words.strip()


def _columns(variant: Variant) -> _StandingColumns:
    """Lay out the columns from the right. The bar takes the width that is left."""
    slices = list(variant.by_slice)
    first_favor = RIGHT - 16 - 36 * (len(slices) - 1)
    favor = {slice_: first_favor + 36 * index for index, slice_ in enumerate(slices)}
    dp = RIGHT - 20 - 38 * len(slices)
    units = dp - 58 if variant.dp else dp
    return _StandingColumns(bar_right=units - 42, units=units, dp=dp, favor=favor)


def _header(variant: Variant, columns: _StandingColumns) -> Iterator[str]:
    worth = "VP" if any(vp != 1 for vp in variant.board.vp.values()) else "Centres"
    yield text(f"{worth} of {variant.rules.victory}", (columns.bar_right, HEADER_Y), 21, style.SOFT_INK, anchor="end")
    yield text("Units", (columns.units, HEADER_Y), 21, style.SOFT_INK)
    if variant.dp:
        yield text("DP", (columns.dp, HEADER_Y), 21, style.SOFT_INK)
    if columns.favor:
        middle = sum(columns.favor.values()) / len(columns.favor)
        yield text("Favor", (middle, HEADER_Y - 26), 21, style.SOFT_INK)
    for slice_, x in columns.favor.items():
        color = style.mix(variant.by_slice[slice_].color, "#000000", 0.85)
        yield text(slice_, (x, HEADER_Y), 21, color, font_weight=700)


def _standing(variant: Variant, row: Standing, columns: _StandingColumns, y: int) -> str:
    power = variant.powers[row["power"]]
    score = "out" if row["exile"] else str(row["vp"])
    whole = columns.bar_right - BAR_LEFT
    won = whole * min(1.0, row["vp"] / variant.rules.victory)
    cells = [
        pieces.unit(power, UnitKind.ARMY, Spot((LEFT + 24, y), 24)),
        text(power.name[:LONGEST_NAME], (BAR_LEFT, y - 1), 27, anchor="start"),
        text(score, (columns.bar_right, y - 1), 29, anchor="end", font_weight=700),
        tag("rect", x=BAR_LEFT, y=y + 10, width=whole, height=11, fill="#e6dfcc"),
        tag("rect", x=BAR_LEFT, y=y + 10, width=won, height=11, fill=power.color, stroke=style.INK, stroke_width=0.8),
        text(row["units"], (columns.units, y + 9), 27),
    ]
    if variant.dp:
        cells.append(text(row["dp"], (columns.dp, y + 9), 27))
    for slice_, x in columns.favor.items():
        cells.append(_favor_cell(variant.by_slice[slice_], row["favor"][slice_], x, y))
    return tag("g", "".join(cells), opacity=0.5 if row["exile"] else None, data_standing=power.id)


def _favor_cell(host: Power, favor: int, x: int, y: int) -> str:
    fill, ink = "none", style.FAILED
    if favor:
        fill = style.mix(host.color, "#ffffff", 0.17 * favor)
        ink = style.lettering(fill)
    return tag("rect", x=x - 16, y=y - 19, width=32, height=38, rx=5, fill=fill) + text(favor, (x, y + 9), 26, ink)
