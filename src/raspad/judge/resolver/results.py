"""Reads each order's result, with its cause, out of a resolved field."""

from collections.abc import Mapping

from raspad.judge.resolver.field import Attack, Field
from raspad.model.events import Blow, Cause, Result, ResultKind
from raspad.model.lines import Line
from raspad.model.orders import Convoy, Hold, Move, Order, Support
from raspad.model.units import Unit


def read_results(field: Field, orders: Mapping[str, Order], illegal: Mapping[str, Line]) -> dict[str, Result]:
    """Return a result for every unit, by place. `orders` are as given, before any became holds."""
    found = {}
    for at, unit in field.units.items():
        order = orders.get(at)
        if at in illegal:
            result = illegal_result(unit.side, unit, illegal[at])
        elif type(order) is Move:
            result = _move(field, unit, order)
        elif type(order) is Support:
            result = _support(field, unit, order)
        elif type(order) is Convoy:
            result = _convoy(field, unit, order)
        else:
            result = _hold(field, unit, was_ordered=order is not None)
        if attack := field.beaten.get(at):
            strength, against, _ = field.exact_odds(attack)
            result = result._replace(blow=Blow(attack.unit, strength, against, dislodged=attack.moves))
        found[at] = result
    return found


def illegal_result(power: str, unit: Unit | None, line: Line) -> Result:
    assert line.order is not None
    return Result(power, unit, line.order, ResultKind.ILLEGAL, Cause.ILLEGAL, given=line.text, fault=line.fault)


def _hold(field: Field, unit: Unit, was_ordered: bool) -> Result:
    winner = field.beaten.get(unit.province)
    kind = ResultKind.VOID if winner and winner.moves else ResultKind.SUCCEEDED
    # Whether a neutral's hold was voted for is secret (DP15).
    cause = Cause.NONE if was_ordered or unit.neutral else Cause.UNORDERED
    return Result(unit.side, unit, Hold(unit.province), kind, cause)


def _move(field: Field, unit: Unit, move: Move) -> Result:
    def result(kind: ResultKind, cause: Cause, by: Unit | None = None, strength: int = 0, against: int = 0) -> Result:
        return Result(unit.side, unit, move, kind, cause, by, strength, against, path=_path_taken(field, move))

    if move.at in field.paradoxical:
        return result(ResultKind.NO_CONVOY, Cause.SZYKMAN)
    attack = field.attacks.get(move.at)
    if attack is None:  # a lone sortie, which this variant makes a hold
        kind = ResultKind.VOID if move.at in field.beaten else ResultKind.SUCCEEDED
        return Result(unit.side, unit, Hold(move.at), kind)
    if move.at in field.crossed and not attack.wins:
        crossing = field.crossed[move.at]
        kind = ResultKind.NO_CONVOY if move.at in field.absent else ResultKind.BOUNCED
        return result(kind, Cause.CRISS_CROSS, crossing.opponent.unit, crossing.ours, crossing.theirs)
    if move.at in field.absent:
        cause, link = _why_not_carried(field, attack)
        return result(ResultKind.NO_CONVOY, cause, link)

    strength, against, obstacle = field.exact_odds(attack)
    victim = field.units[move.target] if field.beaten.get(move.target) is attack else None
    if attack.moves:
        return result(ResultKind.SUCCEEDED, Cause.DISLODGED if victim else Cause.MOVED, victim, strength, against)
    if attack.wins:
        return result(ResultKind.BOUNCED, Cause.DISABLED if victim else Cause.SORTIE, victim, strength, against)
    if strength == 0:
        return result(ResultKind.BOUNCED, Cause.OWN_UNIT, field.units[move.target])
    return result(ResultKind.BOUNCED, _why_it_lost(field, attack, obstacle), obstacle, strength, against)


def _why_it_lost(field: Field, attack: Attack, obstacle: Unit | None) -> Cause:
    if obstacle is None or obstacle.province == attack.target:
        return Cause.HELD
    return Cause.OUTMATCHED if field.attacks[obstacle.province].wins else Cause.STANDOFF


def _path_taken(field: Field, move: Move) -> tuple[str, ...]:
    """Return the path to report: the written one; else one that stayed whole; else one that was offered."""
    route = field.routes.get(move.at)
    if move.path or route is None:
        return move.path
    return route.path(field.beaten) or route.path() or ()


def _why_not_carried(field: Field, attack: Attack) -> tuple[Cause, Unit | None]:
    """Return why a convoy failed, and the link at fault."""
    route = attack.route
    assert route
    if route.path() is None:
        idle = [at for at in route.declared if at not in route.links]
        return Cause.NOT_CONVOYED, field.units[idle[0]] if idle else None
    return Cause.CONVOY_BROKEN, field.units[min(route.links.intersection(field.beaten))]


def _support(field: Field, unit: Unit, support: Support) -> Result:
    def result(kind: ResultKind, cause: Cause, by: Unit | None = None) -> Result:
        return Result(unit.side, unit, support, kind, cause, by)

    if support not in field.backers.get(support.origin, ()):
        cause = Cause.ARMY_STOPPED if support.origin in field.paradoxical else Cause.UNMATCHED
        return result(ResultKind.VOID, cause, field.units[support.origin])
    winner = field.beaten.get(support.at)
    if winner and not field.is_shielded(support, winner):
        return result(ResultKind.CUT if winner.moves else ResultKind.VOID, Cause.BEATEN, winner.unit)
    if cutters := field.cutters(support, field.absent):
        return result(ResultKind.CUT, Cause.CUT, min(attack.unit for attack in cutters))
    defender = field.stayer(support.target)
    if support.to and defender and defender.power == unit.power:
        return result(ResultKind.SUCCEEDED, Cause.AGAINST_OWN_UNIT, defender)
    return result(ResultKind.SUCCEEDED, Cause.NONE)


def _convoy(field: Field, unit: Unit, convoy: Convoy) -> Result:
    route = field.routes.get(convoy.origin)
    if convoy.origin in field.paradoxical:
        cause = Cause.ARMY_STOPPED
    elif route is None or convoy.at not in route.links:
        attack = field.attacks.get(convoy.origin)
        cause = Cause.UNUSED if attack and attack.target == convoy.target else Cause.UNMATCHED
    elif convoy.at in field.beaten:
        cause = Cause.BEATEN
    elif convoy.origin in field.absent:
        cause = Cause.PATH_BROKEN
    elif route.declared or route.serves(convoy.at, field.beaten):
        return Result(unit.side, unit, convoy, ResultKind.SUCCEEDED)
    else:
        cause = Cause.UNUSED
    return Result(unit.side, unit, convoy, ResultKind.VOID, cause, by=field.units[convoy.origin])
