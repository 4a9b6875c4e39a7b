"""Works out where each power stands, and what it owes the coming phase."""

from raspad.judge.favor.embassy_orders import free_embassies, move_limit
from raspad.judge.phases.builds import build_sites, builds_possible, disbands_owed
from raspad.judge.phases.turn import has_choice
from raspad.judge.situation import Situation
from raspad.report.schema import Due, Standing


def count(number: int, thing: str) -> str:
    return f"1 {thing}" if number == 1 else f"{number} {thing}s"


def standings(sit: Situation) -> list[Standing]:
    rows = [
        Standing(
            power=power,
            vp=sit.vp.get(power, 0),
            centers=len(sit.centers_of(power)),
            units=len(sit.forces(power)) + len(sit.position.dislodged_of(power)),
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
    if sit.phase.is_movement:
        return "orders and votes" if sit.variant.dp else "orders"
    if sit.phase.is_retreats:
        return "a retreat for " + ", ".join(sorted(unit.label for unit, _ in sit.position.dislodged_of(power)))
    parts = []
    if disbands := disbands_owed(sit, power):
        parts.append(count(disbands, "disband"))
    if builds := builds_possible(sit, power):
        parts.append(f"{count(builds, 'build')} ({', '.join(build_sites(sit, power))})")
    if spaces := sit.position.embassies_held_by(power):
        free = free_embassies(sit, power)
        moves = f"up to {move_limit(sit, power)} embassy moves"
        if held := [space for space in spaces if space not in free]:
            moves += f" ({', '.join(held)} must hold)"
        parts.append(moves)
    return "; ".join(parts)
