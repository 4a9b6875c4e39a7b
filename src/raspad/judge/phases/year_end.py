"""After Autumn retreats: ownership, victory and elimination (§2.1.5)."""

from collections.abc import Sequence
from typing import Any

from raspad.judge.favor.kicks import embassies_after
from raspad.judge.situation import Situation
from raspad.model.events import Captured, Destroyed, Eliminated, Event, Joined
from raspad.model.phase import Phase
from raspad.model.position import Position
from raspad.model.variant import Variant


def end_year(variant: Variant, before: Position, events: list[Event]) -> Position:
    centers = dict(before.centers)
    for at in variant.board.vp:
        unit = before.units.get(at)
        if unit and not unit.neutral and centers.get(at) != unit.power:  # the US Navy takes nothing (§4.6)
            events.append(Captured(at, unit.power, centers.get(at)))
            centers[at] = unit.power
    position = before._replace(phase=Phase(before.phase.year, "W", "A"), centers=centers)
    living = set(centers.values())
    events += [Eliminated(power) for power in sorted(set(before.centers.values()) - living)]
    if variant.favor_map:
        out, back = position.embassies.keys() - living, living.difference(before.centers.values())
        position = position._replace(embassies=embassies_after(variant, position.embassies, out, back))
    if variant.rules.eliminate_at_once:  # W13
        lost = sorted(unit for unit in position.units.values() if not unit.neutral and unit.power not in living)
        events += [Destroyed(unit, "eliminated") for unit in lost]
        position = position._replace(units={at: u for at, u in position.units.items() if u not in lost})
    setup = variant.setup
    if setup.joiner and position.phase.year == variant.rules.start_year:
        events.append(Joined(setup.joiner, setup.sides[setup.toss]))
    outcome = _outcome(Situation(variant, position))
    return position._replace(outcome=outcome) if outcome else position


def _outcome(sit: Situation) -> dict[str, Any] | None:
    """The threshold and a clear lead (§1.5). In a last year the lead alone wins, and a shared one draws."""
    variant, vp, phase = sit.variant, sit.vp, sit.position.phase
    shared = variant.setup.shared_victory
    sides = (
        [list(filter(sit.is_played, side)) for side in variant.sides(phase)]
        if shared
        else [[p] for p in sit.survivors()]
    )
    scores = [sum([vp.get(power, 0) for power in side]) for side in sides]
    best, last = max(scores, default=0), 0 < variant.rules.last_year <= phase.year
    if not scores or (best < variant.rules.victory and not last):
        return None
    top = [[power for power in side if power in vp] for side, score in zip(sides, scores, strict=True) if score == best]
    if len(top) > 1:
        return {"draw": sorted(power for side in top for power in side)} if last else None
    return victory(sit, top[0])


def victory(sit: Situation, side: Sequence[str]) -> dict[str, Any]:
    """A side's win goes under the name of its largest power."""
    winner = max(side, key=sit.vp.__getitem__)
    return {"winner": winner, "allies": sorted(set(side) - {winner})} if len(side) > 1 else {"winner": winner}
