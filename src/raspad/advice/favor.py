"""Says what a player's moves would cost in Favor if they succeeded (§11.4.2, §11.6), by asking the judge."""

from collections.abc import Iterator, Sequence

from raspad.judge.favor.kicks import angered_by, apply_kicks
from raspad.judge.favor.retaliation import is_trespassing
from raspad.judge.favor.violations import permitters, would_violate
from raspad.judge.legality import check_movement
from raspad.judge.situation import Situation
from raspad.judge.standing import standing_orders
from raspad.model.events import Offence, Violation
from raspad.model.lines import Fault, Line
from raspad.model.orders import Move, Support
from raspad.model.units import Unit
from raspad.model.variant import Power
from raspad.notation.canonical.write import write


def favor_risks(sit: Situation, power: str, lines: Sequence[Line]) -> Iterator[str]:
    orders = standing_orders(lines)
    for unit in sorted(sit.forces(power)):
        if is_trespassing(sit, unit):
            host = sit.variant.territory[unit.province].called
            yield f"{unit.label} is destroyed unless it leaves this turn: you have no Favor with {host} (§11.4.2)"
        move = orders.get(unit.province)
        if type(move) is Move:
            for risk in _risks(sit, unit, move):
                yield f"'{write(move, sit.position)}': {risk}"


def _risks(sit: Situation, unit: Unit, move: Move) -> Iterator[str]:
    carriers = [sit.units[link].power for link in move.path]
    violations = would_violate(sit, unit, move.target, helpers=carriers)
    certain = [violation for violation in violations if violation.offence == Offence.FROM_THEIR_SOIL]
    doomed = f"; that would leave you no Favor, and {unit.label} would be destroyed"
    for violation in violations:
        host, kick = sit.variant.powers[violation.wronged], _kick(sit, violation)
        match violation.offence:
            case Offence.FROM_THEIR_SOIL:
                fatal = doomed if _is_fatal(sit, certain, host, move.at) else ""
                yield f"{kick} for attacking from its soil, win or lose (§11.6.2){fatal}"
            case Offence.DISABLING:
                words = f"if anyone's support lets this attack disable {violation.victim.label}, {kick} (§11.6.1)"
                if _is_fatal(sit, violations, host, move.at) and not _is_fatal(sit, certain, host, move.at):
                    words += f"; that second kick would cost your last Favor, and {unit.label} with it"
                yield words
            case Offence.WITHOUT_PERMISSION:
                fatal = doomed if _is_fatal(sit, violations, host, move.target) else ""
                yield f"if this attack succeeds, {kick}{_permission(sit, host, move)} (§11.6.3){fatal}"
    if _could_enter(sit, unit, move.target) and sit.unwelcome(unit.power, move.target):
        host = sit.variant.territory[move.target]
        yield f"if it arrives it is destroyed, since you have no Favor with {host.called} (§11.4.2)"


def _could_enter(sit: Situation, unit: Unit, target: str) -> bool:
    defender = sit.units.get(target)
    never_leaves = defender is not None and defender.stationary and defender.invulnerable
    return not unit.stationary and not never_leaves


def _kick(sit: Situation, violation: Violation) -> str:
    hosts = [host.called for host in angered_by(sit.variant, violation)]
    return f"{hosts[0]} kicks your embassy" if len(hosts) == 1 else f"{' and '.join(hosts)} kick your embassies"


def _permission(sit: Situation, host: Power, move: Move) -> str:
    """Write the clause that names the units whose support would be this power's permission for the move."""
    able = []
    for power in permitters(sit, host):
        for unit in sorted(sit.forces(power)):
            verdict = check_movement(sit, unit, Support(unit.province, move.at, move.target))
            if not isinstance(verdict, Fault):
                able.append(unit.label)
    return f", unless {' or '.join(able)} supports it" if able else "; no unit can give permission by support"


def _is_fatal(sit: Situation, violations: Sequence[Violation], host: Power, ends_in: str) -> bool:
    """Return whether these violations' kicks would make the attacker a trespasser on this power's soil."""
    if not violations or ends_in not in host.territory:
        return False
    power = violations[0].attacker.power
    kicked = Situation(sit.variant, apply_kicks(sit.variant, sit.position, violations, []))
    return kicked.unwelcome(power, ends_in) and not sit.unwelcome(power, ends_in)
