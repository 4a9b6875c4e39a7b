"""Orders to text, in the judge's notation."""

from raspad.model.favor_map import Space
from raspad.model.lines import Line
from raspad.model.orders import Build, Convoy, Disband, Hold, Move, Order, Retreat, StandBy, Support, Waive
from raspad.model.phase import PhaseKind
from raspad.model.position import Position
from raspad.model.units import EMBASSY, Unit
from raspad.model.vote import Vote


def ordered_unit(position: Position, at: str) -> Unit | None:
    """The unit that an order from this province is for: a dislodged one, rather than the one that drove it out."""
    if at in position.dislodged:
        return position.dislodged[at].unit
    return position.units.get(at)


def subject(position: Position, at: str) -> str:
    """What an order from this place is for, such as `A War` or `E N1q`."""
    if isinstance(at, Space):
        return f"{EMBASSY} {at}"
    unit = ordered_unit(position, at)
    return unit.label if unit else at


def _helped(position: Position, at: str) -> str:
    """What is supported or convoyed. An embassy goes without its letter here."""
    return at if isinstance(at, Space) else subject(position, at)


def write(order: Order | Vote | str, position: Position) -> str:
    match order:  # the common orders are read by attribute, which is quicker than unpacking them
        case str():
            return order
        case Vote(points, voted):
            return f"{points}: {write(voted, position)}"
        case Hold():
            return f"{subject(position, order.at)} H"
        case Move():
            move = " - ".join((subject(position, order.at), *order.path, order.to))
            return f"{move} via convoy" if order.via_convoy else move
        case Support():
            helped = f"{order.owner} {order.origin}" if order.owner else _helped(position, order.origin)
            support = f"{subject(position, order.at)} S {helped}"
            return f"{support} - {order.to}" if order.to else support
        case Convoy():
            return f"{subject(position, order.at)} C {_helped(position, order.origin)} - {order.target}"
        case Retreat(at, to):
            return f"{subject(position, at)} R {to}"
        case Disband(at):
            return f"Disband {subject(position, at)}" if position.phase.is_winter else f"{subject(position, at)} D"
        case Build(kind, at):
            return f"Build {kind} {at}" if kind else f"Build {at}"
        case Waive():
            return "Waive"
        case StandBy():
            return "All hold"
    raise TypeError(f"an order is text or an order value, not {type(order).__name__}")


def write_line(line: Line, position: Position) -> str:
    """A kept line's order or vote."""
    assert line.order
    if line.ranked_for == PhaseKind.ADJUSTMENTS and isinstance(line.order, Disband):
        return f"Disband {subject(position, line.order.at)}"
    return write(Vote(line.points, line.order) if line.points else line.order, position)
