"""The order of play (§2): judges a phase, and passes through those in which nobody has a choice."""

from typing import Final

from raspad.judge.favor import steps as favor
from raspad.judge.favor.embassy_orders import free_embassies
from raspad.judge.phases.builds import adjust, builds_possible, disbands_owed
from raspad.judge.phases.judged import Judged
from raspad.judge.phases.movement import PowerOrders, after_fighting, all_orders, ballots_in, fight, judge_movement
from raspad.judge.phases.retreats import judge_retreats
from raspad.judge.phases.year_end import end_year
from raspad.judge.situation import Situation
from raspad.judge.standing import VettedLines
from raspad.model.events import Destroyed, Destruction, Event, Result
from raspad.model.phase import Phase, Season
from raspad.model.position import Position
from raspad.model.variant import Variant

_SPRING: Final = Season.SPRING


def judge(sit: Situation, lines: VettedLines, *, is_trial: bool = False) -> Judged:
    """Judge one phase. The same position and orders always give the same result.

    In a trial, such as a sandbox or a bot's search, a power with no orders simply holds and is not in civil disorder.
    """
    if sit.is_winter:
        return _judge_winter(sit, lines)
    if sit.is_movement:
        judged = judge_movement(sit, lines, is_trial=is_trial)
        later = _after_movement(sit.variant, judged.position, judged.events)
    else:
        judged = judge_retreats(sit, lines)
        later = _after_retreats(sit.variant, judged.position, judged.events)
    return Judged(later.position, judged.results, judged.events, judged.ballots)


def situation_after_movement(sit: Situation, plans: dict[str, PowerOrders]) -> Situation:
    """Judge a movement phase as a trial, and return only what follows. The plans may be used again."""
    events: list[Event] = []
    field = fight(sit, all_orders(sit, plans, ballots_in(sit, plans)))
    return _after_movement(sit.variant, after_fighting(sit, field, sit.unplayed, events), events)


def situation_after_lines(sit: Situation, lines: VettedLines) -> Situation:
    """Judge retreats or Winter, and return only what follows."""
    if sit.is_winter:
        return Situation(sit.variant, _judge_winter(sit, lines).position)
    judged = judge_retreats(sit, lines)
    return _after_retreats(sit.variant, judged.position, judged.events)


def _after_movement(variant: Variant, position: Position, events: list[Event]) -> Situation:
    if position.dislodged:
        return Situation(variant, position)
    # With nobody to retreat, skip the wait, but never the retaliation (R2).
    return _after_retreats(variant, favor.with_retreats(variant, position, events), events)


def _after_retreats(variant: Variant, position: Position, events: list[Event]) -> Situation:
    if position.phase.season == _SPRING:
        return Situation(variant, position.with_units(Phase.autumn(position.phase.year), position.units))
    winter = end_year(variant, position, events)
    if winter.position.outcome or favor.always_has_winter(variant):
        return winter
    for power in variant.players:
        if has_choice(winter, power):
            return winter
    passed = _judge_winter(winter, {})
    events += [Destroyed(result.unit, Destruction.NONE_ALLOWED) for result in passed.results() if result.unit]
    events += passed.events
    return Situation(variant, passed.position)


def _judge_winter(sit: Situation, lines: VettedLines) -> Judged:
    """Judge Winter (§2.2). Builds and embassies start from the same position, so neither affects the other (§2.2.3)."""
    results: list[Result] = []
    events: list[Event] = []
    position = adjust(sit, lines, results, events)
    if not favor.always_has_winter(sit.variant):
        return Judged(position, results.copy, events)
    position, embassy_results = favor.in_winter(sit, lines, position, events)
    return Judged(position, lambda: results + embassy_results(), events)


def has_choice(sit: Situation, power: str) -> bool:
    """Return whether the game waits for this power. It never waits for an exile's vote (§5.3)."""
    if sit.position.outcome or not sit.is_played(power):
        return False
    if not (sit.is_movement or sit.is_winter):
        return any(dislodged.options for dislodged in sit.position.dislodged_of(power))
    if sit.is_exile(power):
        return False
    if sit.is_movement:
        return bool(sit.forces(power) or sit.allotment(power))
    chooses_disbands = disbands_owed(sit, power) and sit.allowed(power)
    return bool(chooses_disbands or builds_possible(sit, power) or free_embassies(sit, power))
