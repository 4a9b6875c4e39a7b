"""Reads each order's result, with its cause, out of a resolved field."""

from collections.abc import Mapping

from raspad.judge.resolver.field import Attack, Field
from raspad.model.events import Blow, Result
from raspad.model.lines import Line
from raspad.model.orders import Convoy, Hold, Move, Order, Support
from raspad.model.units import Unit


def results(field: Field, orders: Mapping[str, Order], illegal: Mapping[str, Line]) -> dict[str, Result]:
    """A result for every unit, by place. `orders` are as given, before any became holds."""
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
            # Whether a neutral's hold was voted for is secret (DP15).
            cause = "unordered" if order is None and not unit.neutral else ""
            winner = field.beaten.get(at)
            result = Result(unit.side, unit, Hold(at), "void" if winner and winner.moves else "succeeded", cause)
        if attack := field.beaten.get(at):
            strength, against, _ = field.odds(attack, field.absent, field.absent)
            result = result._replace(blow=Blow(attack.unit, strength, against, attack.moves))
        found[at] = result
    return found


def illegal_result(power: str, unit: Unit | None, line: Line) -> Result:
    assert line.order is not None
    return Result(power, unit, line.order, "illegal", "illegal", given=line.text, fault=line.fault)


def _move(field: Field, unit: Unit, move: Move) -> Result:
    def result(outcome: str, cause: str, by: Unit | None = None, strength: int = 0, against: int = 0) -> Result:
        route = field.routes.get(move.at)
        path = move.path or (route and (route.path(field.beaten) or route.path())) or ()
        return Result(unit.side, unit, move, outcome, cause, by, strength, against, path=path)

    attack = field.attacks.get(move.at)
    if move.at in field.paradoxical:
        return result("no convoy", "szykman")
    if attack is None:
        return Result(unit.side, unit, Hold(move.at), "void" if move.at in field.beaten else "succeeded")
    if move.at in field.crossed and not attack.wins:
        other, ours, theirs = field.crossed[move.at]
        return result("no convoy" if move.at in field.absent else "bounced", "criss-cross", other.unit, ours, theirs)
    if move.at in field.absent:
        return result("no convoy", *_broken(field, attack))
    strength, against, obstacle = field.odds(attack, field.absent, field.absent)
    victim = field.units[move.target] if field.beaten.get(move.target) is attack else None
    if attack.moves:
        return result("succeeded", "dislodged" if victim else "moved", victim, strength, against)
    if attack.wins:
        return result("bounced", "disabled" if victim else "sortie", victim, strength, against)
    if strength == 0:
        return result("bounced", "own unit", field.units[move.target])
    return result(
        "bounced", "standoff" if obstacle and obstacle.province != move.target else "held", obstacle, strength, against
    )


def _broken(field: Field, attack: Attack) -> tuple[str, Unit | None]:
    route = attack.route
    assert route
    if route.path() is None:
        idle = [at for at in route.declared if at not in route.links]
        return "not convoyed", field.units[idle[0]] if idle else None
    return "convoy broken", field.units[min(route.links & field.beaten.keys())]


def _support(field: Field, unit: Unit, support: Support) -> Result:
    def result(outcome: str, cause: str, by: Unit | None = None) -> Result:
        return Result(unit.side, unit, support, outcome, cause, by)

    if support not in field.backers.get(support.origin, ()):
        cause = "army stopped" if support.origin in field.paradoxical else "unmatched"
        return result("void", cause, field.units[support.origin])
    winner = field.beaten.get(support.at)
    if winner and not (field.rules.rule21 and field.shielded(support, winner)):
        return result("cut" if winner.moves else "void", "beaten", winner.unit)
    if cutters := field.cutters(support, field.absent):
        return result("cut", "cut", min(attack.unit for attack in cutters))
    defender, leaving = field.units.get(support.target), field.attacks.get(support.target)
    if support.to and defender and defender.power == unit.power and not (leaving and leaving.moves):
        return result("succeeded", "against own unit", defender)
    return result("succeeded", "")


def _convoy(field: Field, unit: Unit, convoy: Convoy) -> Result:
    army, route = field.units[convoy.origin], field.routes.get(convoy.origin)
    if convoy.origin in field.paradoxical:
        cause = "army stopped"
    elif route is None or convoy.at not in route.links:
        attack = field.attacks.get(convoy.origin)
        cause = "unused" if attack and attack.target == convoy.target else "unmatched"
    elif convoy.at in field.beaten:
        cause = "beaten"
    elif convoy.origin in field.absent:
        cause = "path broken"
    elif route.declared or route.serves(convoy.at, field.beaten):
        return Result(unit.side, unit, convoy, "succeeded")
    else:
        cause = "unused"
    return Result(unit.side, unit, convoy, "void", cause, army)
