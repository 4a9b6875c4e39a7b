"""Orders in plain words and full names, so that a slip in a code stands out."""

from raspad.model.board import Board
from raspad.model.favor_map import Space
from raspad.model.orders import Build, Convoy, Disband, Hold, Move, Order, Retreat, StandBy, Support, Waive
from raspad.model.position import Position
from raspad.model.units import UnitKind
from raspad.notation.canonical.write import ordered_unit


def spell(order: Order, position: Position, board: Board) -> str:
    """`Army in Warsaw moves to Prague`."""
    words = _Speller(position, board).order(order)
    return words[0].upper() + words[1:]


class _Speller:
    def __init__(self, position: Position, board: Board) -> None:
        self.position = position
        self.board = board

    def order(self, order: Order) -> str:
        match order:  # the common orders are read by attribute, which is quicker than unpacking them
            case Hold():
                return f"{self.unit(order.at)} holds"
            case Move():
                return self.move(order)
            case Support():
                whose = f"{order.owner}'s" if order.owner else "the"
                aim = f"to {self.place(order.to)}" if order.to else "to hold"
                return f"{self.unit(order.at)} supports {whose} {self.unit(order.origin)} {aim}"
            case Convoy():
                return f"{self.unit(order.at)} convoys the {self.unit(order.origin)} to {self.place(order.target)}"
            case Retreat(at, to):
                return f"{self.unit(at)} retreats to {self.place(to)}"
            case Disband(at):
                return f"{self.unit(at)} disbands"
            case Build(kind, at):
                noun = UnitKind(kind).noun if kind else "unit"
                return f"a new {noun} in {self.place(at)}"
            case Waive():
                return "one build is waived"
            case StandBy():
                return "whatever has no order stays as it is"

    def move(self, move: Move) -> str:
        mover = self.position.units.get(move.at)
        verb = "sorties" if mover and mover.stationary else "moves"
        words = f"{self.unit(move.at)} {verb} to {self.place(move.to)}"
        if move.path:
            return f"{words} by way of {', '.join(map(self.place, move.path))}"
        return f"{words} by convoy" if move.via_convoy else words

    def unit(self, at: str) -> str:
        if isinstance(at, Space):
            return f"embassy on {at}"
        if unit := ordered_unit(self.position, at):
            return f"{unit.kind.noun} in {self.place(unit.location)}"
        return f"unit in {self.place(at)}"

    def place(self, place: str) -> str:
        return place if isinstance(place, Space) else self.board.name(place)
