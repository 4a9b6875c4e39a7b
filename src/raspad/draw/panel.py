"""The side panel: the phase, the standings and a legend."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from raspad.draw import arrows, pieces, style
from raspad.draw.arrows import Leg, Spot
from raspad.draw.board import crossing_mark
from raspad.draw.svg import circle, tag, text
from raspad.model.units import MINOR
from raspad.model.variant import Variant
from raspad.report.schema import Standing

WIDTH = 700
LEFT, RIGHT = 44, WIDTH - 44


def panel(variant: Variant, heading: str, caption: str, rows: Sequence[Standing]) -> tuple[str, float]:
    """Its drawing, and the height that it needs."""
    parts = [
        text(variant.name, (WIDTH / 2, 104), min(72, 1450 // len(variant.name)), font_family=style.SERIF),
        _rule(134),
        text(heading, (WIDTH / 2, 196), 52, font_family=style.SERIF, font_style="italic"),
        text(caption, (WIDTH / 2, 238), min(26, 1500 // max(1, len(caption))), style.SOFT_INK),
        *_standings(variant, rows, 310),
    ]
    y = 330 + 74 * len(rows) + 24
    parts.append(_rule(y))
    entries = list(_legend(variant))
    half = (len(entries) + 1) // 2
    for index, (symbol, words) in enumerate(entries):
        x, top = LEFT + 36 + 312 * (index // half), y + 56 + 62 * (index % half)
        parts.append(tag("g", symbol + text(words, (54, 8), 24, anchor="start"), transform=f"translate({x},{top})"))
    y += 56 + 62 * half
    credit = f"{variant.data.get('note', '')} {variant.data.get('credit', '')}"
    credit += " Made with Natural Earth." * isinstance(variant.data.get("outlines"), str)
    for line in wrap(credit.strip(), 68):
        y += 28
        parts.append(text(line, (WIDTH / 2, y), 21, style.SOFT_INK))
    return "".join(parts), y + 44


def _rule(y: float) -> str:
    return tag("path", d=f"M{LEFT},{y}H{RIGHT}", stroke=style.INK, stroke_width=1.5)


def _standings(variant: Variant, rows: Sequence[Standing], top: int) -> Iterator[str]:
    target, slices = variant.rules.victory, list(variant.by_slice)
    favor_x = [RIGHT - 16 - 36 * (len(slices) - 1 - i) for i in range(len(slices))]
    dp_x = RIGHT - 20 - 38 * len(slices)
    units_x = dp_x - 58 * bool(variant.dp)
    bar_x, bar_end = LEFT + 62, units_x - 42
    worth = "VP" if any(vp != 1 for vp in variant.board.vp.values()) else "Centres"
    yield text(f"{worth} of {target}", (bar_end, top), 21, style.SOFT_INK, "end") + text(
        "Units", (units_x, top), 21, style.SOFT_INK
    )
    if variant.dp:
        yield text("DP", (dp_x, top), 21, style.SOFT_INK)
    if slices:
        yield text("Favor", (sum(favor_x) / len(slices), top - 26), 21, style.SOFT_INK)
    for x, slice_ in zip(favor_x, slices, strict=True):
        yield text(slice_, (x, top), 21, style.mix(variant.by_slice[slice_].color, "#000000", 0.85), font_weight=700)
    for index, row in enumerate(rows):
        power, y = variant.powers[row["power"]], top + 52 + 74 * index
        cells = pieces.unit(power, "A", (LEFT + 24, y), 24)
        cells += text(power.name[:18], (bar_x, y - 1), 27, anchor="start")
        cells += text("out" if row["exile"] else row["vp"], (bar_end, y - 1), 29, anchor="end", font_weight=700)
        cells += tag("rect", x=bar_x, y=y + 10, width=bar_end - bar_x, height=11, fill="#e6dfcc")
        filled = (bar_end - bar_x) * min(1.0, row["vp"] / target)
        cells += tag(
            "rect", x=bar_x, y=y + 10, width=filled, height=11, fill=power.color, stroke=style.INK, stroke_width=0.8
        )
        cells += text(row["units"], (units_x, y + 9), 27) + (text(row["dp"], (dp_x, y + 9), 27) if variant.dp else "")
        for x, slice_ in zip(favor_x, slices, strict=True):
            favor = row["favor"][slice_]
            fill = style.mix(variant.by_slice[slice_].color, "#ffffff", 0.17 * favor)
            cells += tag("rect", x=x - 16, y=y - 19, width=32, height=38, rx=5, fill=fill if favor else "none")
            cells += text(favor, (x, y + 9), 26, style.lettering(fill) if favor else style.FAILED)
        yield tag("g", cells, opacity=0.5 if row["exile"] else None, data_standing=power.id)


def _legend(variant: Variant) -> Iterator[tuple[str, str]]:
    plain = variant.powers[variant.players[0]]._replace(id=" ", color="#ffffff")
    leg = Leg((-36, 0), (0, 0), (38, 0))
    start, board = Spot((-36, 0), 0), variant.board
    minors = sorted({power.color for power in variant.powers.values() if power.role == MINOR}, reverse=True)
    wings = bool(variant.rules.wing_vp) or any(unit.kind == "W" for unit in variant.opening.units.values())

    def line(body: str) -> str:
        return tag("g", body, fill="none", stroke_linecap="round", stroke_linejoin="round")

    def patch(fills: Sequence[str]) -> str:
        width = 66 / len(fills)
        boxes = (
            tag("rect", x=i * width - 33, y=-18, width=width, height=36, fill=fill) for i, fill in enumerate(fills)
        )
        return tag("g", "".join(boxes), stroke=style.SOFT_INK)

    yield pieces.unit(plain, "A", (0, 0), 22), "Army"
    yield pieces.unit(plain, "F", (0, 0), 22), "Fleet"
    if wings:
        yield pieces.unit(plain, "W", (0, 0), 22), "Wing"
    for vp in sorted(set(board.vp.values()))[:2]:
        yield (
            pieces.center((0, 0), vp, False),
            f"Centre, {vp} VP" if len(set(board.vp.values())) > 1 else "Supply centre",
        )
    if board.oil:
        yield pieces.center((0, 0), 0, True), "Oil"
    if variant.territory:
        yield patch([f"url(#n-{power.id})" for power in variant.nuclear if power.territory]), "Nuclear territory"
    if minors:
        yield patch(minors), "Minor powers (M)"
    if any(border.crossing for border in board.borders):
        yield crossing_mark((-20, 0), (20, 0)), "Crossing"
    if "outlines" in variant.data:
        yield tag("path", d="M-30,6 -8,-5 10,5 30,-6", fill="none", stroke="#3f8fc0", stroke_width=4.5), "Canal"
    if variant.corrections:
        yield line(arrows.stroke(leg.path(), style.CORRECTED, 5, "12 9")), "Border added"
        yield (
            line(arrows.stroke(leg.path(), style.CORRECTED, 7)) + pieces.cross((0, 0), 9, style.CORRECTED, "key"),
            "Border removed",
        )
    yield line(arrows.arrow(leg, style.INK)), "Move"
    if wings or minors:
        yield line(arrows.arrow(leg, style.INK, head="open")), "Sortie, or disabling"
    yield line(arrows.support(start, Spot((30, 0), 0), True)), "Support"
    yield line(arrows.hold_ring(Spot((0, 0), 13), True)), "Supported to hold"
    yield line(arrows.arrow(leg, style.CONVOY)), "Convoy"
    yield line(arrows.arrow(leg, arrows.GREY, "9 11", "cross")), "Failed move"
    yield line(arrows.support(start, Spot((30, 0), 0), False)), "Failed support"
    yield line(arrows.unmade(leg)), "Move not ordered"
    yield line(arrows.convoy_ring(Spot((0, 0), 10), False)), "Failed convoy, support"
    yield pieces.badge("illegal", (0, 0), 0), "Illegal order"
    yield line(arrows.arrow(leg, style.DISABLED)), "Retreat"
    for what in ("dislodged", *["disabled"] * variant.rules.disabling, "built"):
        yield pieces.badge(what, (0, 2), 13), what.capitalize()
    yield circle((0, 0), 18, fill="#ddd") + pieces.cross((0, 0), 12, style.INK, "key"), "Destroyed, disbanded"
