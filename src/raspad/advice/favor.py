"""What a player's moves would cost in Favor, should they succeed (§11.4.2, §11.6)."""

from collections.abc import Iterator, Sequence

from raspad.judge.favor.violations import permitters, watchers
from raspad.judge.legality import check_movement
from raspad.judge.situation import Situation
from raspad.judge.votes.counting import standing_orders
from raspad.model.lines import Fault, Line
from raspad.model.orders import Move, Support
from raspad.model.units import Unit
from raspad.model.variant import Power
from raspad.notation.canonical.write import write


def favor_risks(sit: Situation, power: str, lines: Sequence[Line]) -> Iterator[str]:
    if not sit.variant.favor_map:
        return
    moves = {at: x.order for at, x in standing_orders(lines).items() if type(x.order) is Move and not x.fault}
    for unit in sorted(sit.forces(power)):
        move = moves.get(unit.province)
        if sit.unwelcome(power, unit.province):
            host = sit.variant.territory[unit.province].called
            yield f"{unit.label} is destroyed unless it leaves this turn: you have no Favor with {host} (§11.4.2)"
        if move:
            yield from (f"'{write(move, sit.position)}': {risk}" for risk in _risks(sit, unit, move))


def permitting_units(sit: Situation, host: Power, move: Move) -> list[Unit]:
    """The units whose legal support would be this power's permission for the move."""
    units = [unit for power in permitters(sit, host) for unit in sorted(sit.forces(power))]
    return [
        u for u in units if not isinstance(check_movement(sit, u, Support(u.province, move.at, move.target)), Fault)
    ]


def _kick(sit: Situation, host: Power) -> str:
    others = [sit.variant.powers[other].called for other in host.also_angers]
    return (
        f"{' and '.join([host.called, *others])} kick your embassies" if others else f"{host.called} kicks your embassy"
    )


def _risks(sit: Situation, unit: Unit, move: Move) -> Iterator[str]:
    victim, power = sit.units.get(move.target), unit.power

    def fatal(host: Power, at: str) -> str:
        doomed = at in host.territory and sit.favor(power, host.slice) == 1
        return f"; that would leave you no Favor, and {unit.label} would be destroyed" * doomed

    if victim and victim.invulnerable:
        host = sit.variant.powers[victim.power]
        if unit.province in host.territory:
            yield f"{_kick(sit, host)} for attacking from its soil, win or lose (§11.6.2){fatal(host, unit.province)}"
        yield f"if anyone's support lets this attack disable {victim.label}, {_kick(sit, host)} (§11.6.1)"
    elif victim and victim.power != power and not unit.stationary:
        for host in watchers(sit, move.target):
            if any(sit.units[link].power in permitters(sit, host) for link in move.path):
                continue
            able = " or ".join(helper.label for helper in permitting_units(sit, host, move))
            unless = f", unless {able} supports it" if able else "; no unit can give permission by support"
            yield f"if this attack succeeds, {_kick(sit, host)}{unless} (§11.6.3){fatal(host, move.target)}"
    if (
        not unit.stationary
        and sit.unwelcome(power, move.target)
        and not (victim and victim.stationary and victim.invulnerable)
    ):
        host = sit.variant.territory[move.target]
        yield f"if it arrives it is destroyed, since you have no Favor with {host.called} (§11.4.2)"
