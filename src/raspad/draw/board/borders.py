"""Draws marks for borders: crossings, a diagram's links, and wherever the picture differs from the judge's board."""

from collections.abc import Iterator

from raspad.draw import arrows, pieces, style
from raspad.draw.arrows import Leg
from raspad.draw.geometry import Segment, towards
from raspad.draw.layout.outlines import Art
from raspad.draw.pieces import Spot
from raspad.draw.svg import circle, polyline, tag
from raspad.model.board import Basis, Board, Passage

LINK_COLORS = {Passage.ARMY: "#8a6d46", Passage.FLEET: style.CANAL, Passage.BOTH: style.INK}
LINK_DASHES = {Passage.ARMY: "3 4", Passage.FLEET: "9 7", Passage.BOTH: None}


def links(board: Board, art: Art) -> Iterator[str]:
    """Draw a diagram's line for each border."""
    for border in board.borders:
        color = style.CORRECTED if border.basis == Basis.CORRECTED else LINK_COLORS[border.by]
        yield link((art.spot(border.a), art.spot(border.b)), border.by, color, name=f"{border.a}-{border.b}")


def link(line: Segment, by: Passage, color: str, name: str | None = None) -> str:
    return tag(
        "path", d=polyline(line), stroke=color, stroke_width=3, stroke_dasharray=LINK_DASHES[by], data_border=name
    )


def crossings_and_corrections(board: Board, art: Art) -> Iterator[str]:
    borders = {border.ends: border for border in board.borders}
    for ends in sorted(borders.keys() | art.edges.keys() | art.crossings.keys(), key=sorted):
        a, b = sorted(ends)
        border = borders.get(ends)
        if border is None:
            yield _removed(art, a, b)
        elif border.crossing:
            yield crossing_mark(art.crossings.get(ends) or art.gap(a, b), name=f"{a}-{b}")
        elif border.basis == Basis.CORRECTED or ends not in art.edges:
            yield _added(art, a, b)


def corrections(as_designed: Board, board: Board, art: Art) -> Iterator[str]:
    """Mark the added and removed borders on a variant's own picture, from one province's point to the other's."""
    for a, b in sorted({(border.a, border.b) for border in board.borders if border.basis == Basis.CORRECTED}):
        yield _added(art, a, b)
    removed = {border.ends for border in as_designed.borders} - {border.ends for border in board.borders}
    for a, b in sorted(map(sorted, removed)):
        leg = Leg.between(Spot(art.spot(a), art.radius(a)), Spot(art.spot(b), art.radius(b)), bow=0)
        sign = pieces.cross(leg.point(0.5), 9, style.CORRECTED, "closed")
        yield tag("g", arrows.lines(arrows.stroke(leg.path(), style.CORRECTED, 7)) + sign, data_removed=f"{a}-{b}")


def crossing_mark(line: Segment, name: str | None = None) -> str:
    start, end = line
    rails = ""
    for aside in (-3, 3):
        rails += polyline([towards(start, end, 0, aside), towards(end, start, 0, -aside)])
    halo = tag("path", d=polyline(line), stroke="#fff", stroke_width=11, stroke_opacity=0.85)
    return tag("g", halo + tag("path", d=rails, stroke=style.INK, stroke_width=2.6), data_crossing=name)


def _added(art: Art, a: str, b: str) -> str:
    leg = Leg.between(Spot(art.spot(a), art.radius(a)), Spot(art.spot(b), art.radius(b)), bow=0.18)
    body = arrows.stroke(leg.path(), style.CORRECTED, 5, "12 7")
    body += "".join(circle(end, 7, fill=style.CORRECTED) for end in (leg.start, leg.end))
    return tag("g", body, fill="none", data_added=f"{a}-{b}")


def _removed(art: Art, a: str, b: str) -> str:
    edges = art.edges.get(frozenset((a, b))) or [art.gap(a, b)]
    wall = arrows.stroke("".join(map(polyline, edges)), style.CORRECTED, 7)
    middle, _ = edges[len(edges) // 2]
    sign = pieces.cross(middle, 9, style.CORRECTED, "closed")
    return tag("g", wall + sign, stroke_linecap="round", data_removed=f"{a}-{b}")
