"""The order of play (§2): judges a phase, and passes through those in which nobody has a choice."""

from raspad.judge.favor import steps as favor
from raspad.judge.favor.embassy_orders import free_embassies
from raspad.judge.phases.builds import adjust, builds_possible, disbands_owed
from raspad.judge.phases.judged import Judged
from raspad.judge.phases.movement import judge_movement
from raspad.judge.phases.retreats import judge_retreats
from raspad.judge.phases.year_end import end_year
from raspad.judge.situation import Situation
from raspad.judge.standing import VettedLines
from raspad.model.events import Destroyed, Destruction, Event, Result
from raspad.model.phase import Phase, Season
from raspad.model.position import Position
from raspad.model.variant import Variant


def judge(sit: Situation, lines: VettedLines, *, is_trial: bool = False) -> Judged:
    """Judge one phase. The same position and orders always give the same result.

    In a trial, such as a sandbox or a bot's search, a power with no orders simply holds and is not in civil disorder.
    """
    if sit.phase.is_winter:
        return _judge_winter(sit, lines)
    if sit.phase.is_retreats:
        judged = judge_retreats(sit, lines)
        position = judged.position
    else:
        judged = judge_movement(sit, lines, is_trial=is_trial)
        if judged.position.dislodged:
            return judged
        # With nobody to retreat, skip the wait, but never the retaliation (R2).
        position = favor.with_retreats(sit.variant, judged.position, judged.events)
    position = _after_retreats(sit.variant, position, judged.events)
    return Judged(position, judged.results, judged.events, judged.ballots)


def _after_retreats(variant: Variant, position: Position, events: list[Event]) -> Position:
    if position.phase.season == Season.SPRING:
        return position.in_phase(Phase.autumn(position.phase.year))
    winter = end_year(variant, position, events)
    if winter.position.outcome or favor.always_has_winter(variant):
        return winter.position
    if any(has_choice(winter, power) for power in variant.players):
        return winter.position
    passed = _judge_winter(winter, {})
    events += [Destroyed(result.unit, Destruction.NONE_ALLOWED) for result in passed.results() if result.unit]
    events += passed.events
    return passed.position


def _judge_winter(sit: Situation, lines: VettedLines) -> Judged:
    """Judge Winter (§2.2). Builds and embassies start from the same position, so neither affects the other (§2.2.3)."""
    results: list[Result] = []
    events: list[Event] = []
    position = adjust(sit, lines, results, events)
    position = favor.in_winter(sit, lines, position, results, events)
    return Judged(position.in_phase(Phase.spring(sit.phase.year + 1)), lambda: results, events)


def has_choice(sit: Situation, power: str) -> bool:
    """Return whether the game waits for this power. It never waits for an exile's vote (§5.3)."""
    if sit.position.outcome or not sit.is_played(power):
        return False
    if sit.phase.is_retreats:
        return any(dislodged.options for dislodged in sit.position.dislodged_of(power))
    if sit.is_exile(power):
        return False
    if sit.phase.is_movement:
        return bool(sit.forces(power) or sit.allotment(power))
    chooses_disbands = disbands_owed(sit, power) and sit.allowed(power)
    return bool(chooses_disbands or builds_possible(sit, power) or free_embassies(sit, power))
