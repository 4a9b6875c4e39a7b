"""Where each power stands, and what it owes the coming phase."""

from raspad.judge.favor.embassies import move_limit, must_hold
from raspad.judge.phases.builds import build_sites, surplus
from raspad.judge.phases.turn import has_choice
from raspad.judge.situation import Situation
from raspad.report.schema import Due, Standing


def count(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"


def standings(sit: Situation) -> list[Standing]:
    owners = list(sit.position.centers.values())
    rows = [
        Standing(
            power=power,
            vp=sit.vp.get(power, 0),
            centers=owners.count(power),
            units=len(sit.forces(power)) + sum(unit.power == power for unit, _ in sit.position.dislodged.values()),
            allowed=sit.allowed(power),
            dp=sit.allotment(power),
            favor={slice_: sit.favor(power, slice_) for slice_ in sit.variant.by_slice},
            exile=sit.is_exile(power),
        )
        for power in sit.variant.players
    ]
    return sorted(rows, key=lambda row: (-row["vp"], row["exile"]))


def due(sit: Situation) -> list[Due]:
    return [Due(power=power, what=_owed(sit, power)) for power in sit.variant.players if has_choice(sit, power)]


def _owed(sit: Situation, power: str) -> str:
    position = sit.position
    if position.phase.kind == "M":
        return "orders and votes" if sit.variant.dp else "orders"
    if position.phase.kind == "R":
        return "a retreat for " + ", ".join(u.label for u, _ in sorted(position.dislodged.values()) if u.power == power)
    spare, sites = surplus(sit, power), build_sites(sit, power)
    parts = []
    if spare < 0:
        parts.append(count(-spare, "disband"))
    elif spare > 0 and sites:
        parts.append(f"{count(min(spare, len(sites)), 'build')} ({', '.join(sites)})")
    if spaces := position.embassies.get(power):
        held = [space for slice_, space in spaces.items() if must_hold(sit, power, slice_)]
        parts.append(
            f"up to {move_limit(sit, power)} embassy moves" + (f" ({', '.join(held)} must hold)" if held else "")
        )
    return "; ".join(parts)
