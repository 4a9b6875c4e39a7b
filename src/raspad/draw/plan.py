"""One player's unjudged orders, as a layer to lay over that player's own copy of the maps."""

from collections.abc import Sequence

from raspad.draw import arrows, board, favor, pieces, style
from raspad.draw.art import art_for
from raspad.draw.svg import circle, text
from raspad.judge.situation import Situation
from raspad.judge.votes.counting import standing_orders
from raspad.model.events import Result
from raspad.model.lines import Line
from raspad.model.orders import Build, Disband, Hold, Move
from raspad.notation.canonical.write import is_space, subject
from raspad.report.publish import order_row
from raspad.report.schema import Row


def draw_plan(sit: Situation, power: str, lines: Sequence[Line]) -> dict[str, str]:
    variant, position, art = sit.variant, sit.position, art_for(sit.variant)
    rows: dict[bool, list[Row]] = {False: [], True: []}  # by whether it is on the Favor Map
    marks = {False: "", True: ""}
    for line in (*standing_orders(lines).values(), *(line for line in lines if line.points)):
        order = line.order
        if order is None or line.fault:
            continue
        on_map = is_space(order.at)
        spot = favor.locate(sit, order.at, power) if on_map else board.locate(art, position, order.at, power)
        if type(order) is Build:
            marks[False] += board.built(variant, art, power, f"{order.kind} {order.at}")
        elif type(order) is Disband:
            marks[False] += pieces.cross(spot.at, spot.radius * 0.55, style.INK, "destroyed")
        elif type(order) is Hold:
            marks[on_map] += circle(spot.at, spot.radius + 7, fill="none", stroke=style.INK, stroke_width=4)
        else:
            result = Result(power, None, order, "succeeded", path=order.path if type(order) is Move else ())
            row = order_row(variant, result, position)
            row["unit"] = subject(position, order.at)
            if type(order) is Move and not on_map and sit.units[order.at].stationary:
                row["result"], row["cause"] = "bounced", "sortie"
            rows[on_map].append(row)
        if line.points:
            x, y = spot.at[0] - spot.radius, spot.at[1] - spot.radius
            marks[False] += circle((x, y), 14, fill=style.INK, stroke="#fff", stroke_width=2)
            marks[False] += text(line.points, (x, y + 7), 21, "#fff", font_weight=700)
    return {
        "board": board.orders(art, position, rows[False]) + marks[False],
        "favor": arrows.draw_orders(rows[True], lambda space, owner: favor.locate(sit, space, owner)) + marks[True],
    }
