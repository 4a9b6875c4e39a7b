"""Draws one player's unjudged orders, as a layer over that player's own copy of the maps."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from raspad.draw import pieces, style
from raspad.draw.board import layers as board
from raspad.draw.favor import embassies
from raspad.draw.layout.art import art_for
from raspad.draw.orders import Locator
from raspad.draw.pictures import board_picture, favor_picture
from raspad.draw.pieces import Spot
from raspad.draw.svg import circle, tag, text
from raspad.judge.situation import Situation
from raspad.judge.standing import standing_lines
from raspad.model.board import province_of
from raspad.model.events import Cause, Result, ResultKind
from raspad.model.favor_map import Space
from raspad.model.lines import Line
from raspad.model.orders import Build, Disband, Hold, Move, Order
from raspad.model.position import Position
from raspad.notation.canonical.write import subject
from raspad.report.publish import order_row
from raspad.report.schema import Row

VOID_OPACITY = 0.3


def draw_plan(
    sit: Situation, power: str, lines: Sequence[Line], void: Sequence[Line] = (), pooled_with: Sequence[Line] = ()
) -> dict[str, str]:
    """Draw a layer for the `board` and one for the `favor` map. `void` are the legal lines that will not count.

    `pooled_with` are the other powers' lines in a proposal or a sandbox. A vote is drawn at its order's total.
    """
    art = art_for(sit.variant)
    votes = [line for line in lines if line.points]
    ordered = [line for line in (*standing_lines(lines).values(), *votes) if line.order]
    counting = [line for line in ordered if not line.fault and line not in void]
    layers = _layers(sit, power, counting, pooled_with)
    if faded := [line for line in ordered if line in void]:
        for name, body in _layers(sit, power, faded).items():
            layers[name] += tag("g", body, opacity=VOID_OPACITY)
    for line in ordered:
        if line.order and line not in counting:
            at = line.order.at
            if isinstance(at, Space):
                layers["favor"] += _void_mark(embassies.locate(sit, at, power))
            else:
                layers["board"] += _void_mark(board.locate(art, sit.position, province_of(at), power))
    return layers


def plan_pictures(
    sit: Situation, power: str, lines: Sequence[Line], void: Sequence[Line], start: Position
) -> dict[str, str]:
    """Draw the `board` and the `favor` map as whole SVGs with these orders. A map with none on it is left out.

    `start` is the game's first position.
    """
    places = [line.order.at for line in lines if line.order and line.order.at]
    layers = draw_plan(sit, power, lines, void)
    pictures = {}
    if any(not isinstance(at, Space) for at in places):
        pictures["board"] = board_picture(sit, overlay=layers["board"])
    if any(isinstance(at, Space) for at in places):
        pictures["favor"] = favor_picture(sit, start=start, overlay=layers["favor"])
    return pictures


def _layers(sit: Situation, power: str, lines: Sequence[Line], pooled_with: Sequence[Line] = ()) -> dict[str, str]:
    art = art_for(sit.variant)
    totals: Counter[Order | None] = Counter()
    for line in (*lines, *pooled_with):
        totals[line.order] += line.points
    orders = [(line.order, totals[line.order]) for line in lines if line.order]
    on_board = [(order, points) for order, points in orders if not isinstance(order.at, Space)]
    on_favor_map = [(order, points) for order, points in orders if isinstance(order.at, Space)]
    board_rows, board_marks = _rows_and_marks(sit, power, on_board, partial(board.locate, art, sit.position))
    favor_rows, favor_marks = _rows_and_marks(sit, power, on_favor_map, partial(embassies.locate, sit))
    return {
        "board": board.orders(art, sit.position, board_rows) + board_marks,
        "favor": embassies.orders(sit, favor_rows) + favor_marks,
    }


def _void_mark(spot: Spot) -> str:
    x, y = spot.at[0], spot.at[1] - spot.radius - 6
    label = tag("rect", x=x - 34, y=y - 15, width=68, height=28, rx=7, fill=style.FAILED, stroke="#fff", stroke_width=2)
    return tag("g", label + text("VOID", (x, y + 7), 23, "#fff", font_weight=700), data_mark="void")


def _rows_and_marks(
    sit: Situation, power: str, orders: Sequence[tuple[Order, int]], locate: Locator
) -> tuple[list[Row], str]:
    """Split orders, each given with its DP, into rows to draw as arrows and marks to draw on their units."""
    rows, marks = [], ""
    for order, points in orders:
        spot = locate(order.at, power)
        if isinstance(order, Build):
            marks += board.built(sit.variant, art_for(sit.variant), power, f"{order.kind} {order.at}")
        elif isinstance(order, Disband):
            marks += pieces.struck_out(spot)
        elif isinstance(order, Hold):
            marks += circle(spot.at, spot.radius + 7, fill="none", stroke=style.INK, stroke_width=4)
        else:
            rows.append(_hoped_for(sit, power, order))
        if points:
            marks += _points_mark(spot, points)
    return rows, marks


def _hoped_for(sit: Situation, power: str, order: Order) -> Row:
    """Make the row that the report would have for this order if it succeeded."""
    path = order.path if isinstance(order, Move) else ()
    row = order_row(sit.variant, Result(power, None, order, ResultKind.SUCCEEDED, path=path), sit.position)
    row["unit"] = subject(sit.position, order.at)
    unit = sit.units.get(order.at)
    if isinstance(order, Move) and unit and unit.stationary:
        row["result"] = ResultKind.BOUNCED
        row["cause"] = Cause.SORTIE
    return row


def _points_mark(spot: Spot, points: int) -> str:
    x, y = spot.at[0] - spot.radius, spot.at[1] - spot.radius
    disc = circle((x, y), 14, fill=style.INK, stroke="#fff", stroke_width=2)
    return disc + text(points, (x, y + 7), 21, "#fff", font_weight=700)
