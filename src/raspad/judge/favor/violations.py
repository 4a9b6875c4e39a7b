"""The three violations against nuclear powers, and permission (§11.6; rulings V1-V10)."""

from raspad.judge.resolver.field import Attack, Field
from raspad.judge.situation import Situation
from raspad.model.events import Violation
from raspad.model.variant import Power


def violations(sit: Situation, field: Field) -> list[Violation]:
    found = []
    for attack in field.attacks.values():
        unit, victim = attack.unit, sit.units.get(attack.target)
        if unit.neutral or victim is None or attack.origin in field.absent:  # V8
            continue
        won = field.beaten.get(attack.target) is attack
        if victim.invulnerable:
            if won:  # §11.6.1
                found.append(Violation(1, unit, victim, victim.power))
            if attack.origin in sit.variant.powers[victim.power].territory:  # §11.6.2
                found.append(Violation(2, unit, victim, victim.power))
        elif won and attack.moves:  # §11.6.3
            helpers = _helpers(field, attack)
            found += [
                Violation(3, unit, victim, power.id)
                for power in watchers(sit, attack.target)
                if helpers.isdisjoint(permitters(sit, power))
            ]
    return sorted(found)


def watchers(sit: Situation, province: str) -> list[Power]:
    """The nuclear powers whose permission a dislodgement here needs (V2-V4)."""
    if province in sit.board.seas:
        return []
    near = sit.board.neighbours[province] | {province}
    return [power for power in sit.variant.nuclear if power.slice and not near.isdisjoint(power.territory)]


def permitters(sit: Situation, power: Power) -> list[str]:
    """The powers whose help counts as this one's permission (§11.6.4)."""
    return [power.id, *(other.id for other in sit.variant.nuclear if power.id in other.permits_for)]


def _helpers(field: Field, attack: Attack) -> set[str]:
    """Powers that supported this very move, even if cut, or carried it (V6)."""
    places = [support.at for support in field.backers.get(attack.origin, ())]
    return {field.units[at].power for at in (*places, *(attack.route.links if attack.route else ()))}
