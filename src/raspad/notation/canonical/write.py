"""Orders to text: in the judge's notation, or spelt out in full names."""

from raspad.model.board import KIND_NAMES, Board
from raspad.model.lines import Line
from raspad.model.orders import Build, Convoy, Disband, Hold, Move, Order, Retreat, StandBy, Support, Vote, Waive
from raspad.model.position import Position


def is_space(place: str) -> bool:
    """A Favor Map space has a digit second; a province's id never does."""
    return place[1:2].isdigit()


def subject(position: Position, at: str) -> str:
    """The unit that an order from this place is for, such as `A War`."""
    unit = position.dislodged[at].unit if at in position.dislodged else position.units.get(at)
    return unit.label if unit else f"E {at}" if is_space(at) else at


def _object(position: Position, at: str) -> str:
    return at if is_space(at) else subject(position, at)


def write(order: Order | Vote | str, position: Position) -> str:
    match order:
        case str():
            return order
        case Vote(points, voted):
            return f"{points}: {write(voted, position)}"
        case Hold(at):
            return f"{subject(position, at)} H"
        case Move(at, to, path, via_convoy):
            return " - ".join((subject(position, at), *path, to)) + (" via convoy" if via_convoy else "")
        case Support(at, origin, to, owner):
            helped = f"{owner} {origin}" if owner else _object(position, origin)
            return f"{subject(position, at)} S {helped}" + (f" - {to}" if to else "")
        case Convoy(at, origin, target):
            return f"{subject(position, at)} C {_object(position, origin)} - {target}"
        case Retreat(at, to):
            return f"{subject(position, at)} R {to}"
        case Disband(at):
            return f"Disband {subject(position, at)}" if position.phase.kind == "A" else f"{subject(position, at)} D"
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
    return write(Vote(line.points, line.order) if line.points else line.order, position)


def spell(order: Order, position: Position, board: Board) -> str:
    """The order in plain words, so that a slip in a code stands out."""

    def name(place: str) -> str:
        return place if is_space(place) else board.name(place)

    def unit(at: str, label: str = "") -> str:
        kind, _, location = (label or subject(position, at)).rpartition(" ")
        return f"{KIND_NAMES.get(kind, 'unit')} {'on' if kind == 'E' else 'in'} {name(location)}"

    match order:
        case Hold(at):
            words = f"{unit(at)} holds"
        case Move(at, to, path, via_convoy):
            mover = position.units.get(at)
            way = f" by way of {', '.join(map(name, path))}" if path else " by convoy" if via_convoy else ""
            words = f"{unit(at)} {'sorties' if mover and mover.stationary else 'moves'} to {name(to)}{way}"
        case Support(at, origin, to, owner):
            whose = f"{owner}'s" if owner else "the"
            words = f"{unit(at)} supports {whose} {unit(origin)} {f'to {name(to)}' if to else 'to hold'}"
        case Convoy(at, origin, target):
            words = f"{unit(at)} convoys the {unit(origin)} to {name(target)}"
        case Retreat(at, to):
            words = f"{unit(at)} retreats to {name(to)}"
        case Disband(at):
            words = f"{unit(at)} disbands"
        case Build(kind, at):
            words = f"a new {unit(at, f'{kind} {at}')}"
        case Waive():
            words = "one build is waived"
        case _:
            words = "whatever has no order stays as it is"
    return words[0].upper() + words[1:]
