"""Orders as JSON values. A menu offers each choice as one, and a tap sends it back, so no text is read."""

from typing import NotRequired, cast

import msgspec
from typing_extensions import TypedDict

from raspad.game.file.stored_orders import OrderType, StoredOrder, restore_order, store_order
from raspad.judge.situation import Situation
from raspad.judge.vetting import vet
from raspad.model.errors import GameFileError
from raspad.model.lines import Fault, FaultKind, Line
from raspad.model.orders import Order
from raspad.model.phase import PhaseKind
from raspad.model.vote import Vote
from raspad.notation.values import take_value


class OrderValue(TypedDict):
    """An order, with the fields that a game file gives it. With `points` it is a vote."""

    type: OrderType
    at: NotRequired[str]
    origin: NotRequired[str]
    to: NotRequired[str]
    path: NotRequired[list[str]]
    via_convoy: NotRequired[bool]
    owner: NotRequired[str]
    kind: NotRequired[str]
    points: NotRequired[int]


def value_of(order: Order) -> OrderValue:
    return cast(OrderValue, msgspec.to_builtins(store_order(order), enc_hook=str))  # a Space is a kind of str


def line_of(sit: Situation, power: str, value: OrderValue, ranked_for: PhaseKind | None) -> Line:
    """Vet a value as an order for this phase, or as a choice in a list for a later one."""
    fields = {name: field for name, field in value.items() if name != "points"}
    try:
        order = restore_order(sit.variant, msgspec.convert(fields, StoredOrder))
    except (GameFileError, msgspec.ValidationError):
        fault = Fault("it names a place or a kind of unit that this game lacks", kind=FaultKind.UNREADABLE)
        return Line(0, value["type"], power, None, fault=fault)

    def vet_as_asked(power: str, order: Order, points: int, _usual_phase: PhaseKind | None) -> Order | Fault:
        return vet(sit, power, order, points, ranked_for)

    points = value.get("points", 0)
    line = take_value(0, Vote(points, order) if points else order, power, sit.variant, sit.position, vet_as_asked)
    return line._replace(ranked_for=None if points else ranked_for)
