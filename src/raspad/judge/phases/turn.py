"""The order of play (§2): judges a phase, and passes through those in which nobody has a choice."""

from raspad.judge.favor.embassies import judge_embassies, must_hold
from raspad.judge.phases.builds import adjust, build_sites, surplus
from raspad.judge.phases.judged import Judged, Submissions
from raspad.judge.phases.movement import judge_movement
from raspad.judge.phases.retreats import judge_retreats
from raspad.judge.phases.year_end import end_year
from raspad.judge.situation import Situation
from raspad.model.events import Destroyed, Destruction, Event, Result
from raspad.model.phase import Phase
from raspad.model.position import Position
from raspad.model.variant import Variant


def judge(sit: Situation, submissions: Submissions) -> Judged:
    """A pure function: the same position and orders always give the same result."""
    variant, kind = sit.variant, sit.position.phase.kind
    if kind == "A":
        return _winter(sit, submissions)
    if kind == "R":
        position, results, events, ballots = judge_retreats(sit, submissions)
    else:
        position, results, events, ballots = judged = judge_movement(sit, submissions)
        if position.dislodged:
            return judged._replace(position=position.frozen())
        if variant.favor_map:  # skip the wait, never the retaliation (R2)
            position, _, retaliation, _ = judge_retreats(Situation(variant, position), {})
            events += retaliation
    return Judged(_after_retreats(variant, position, events).frozen(), results, events, ballots)


def _after_retreats(variant: Variant, position: Position, events: list[Event]) -> Position:
    if position.phase.season == "S":
        return Position(Phase(position.phase.year, "F", "M"), *position[1:])
    winter = Situation(variant, end_year(variant, position, events))
    if winter.position.outcome or variant.favor_map or any(has_choice(winter, p) for p in variant.players):
        return winter.position
    passed = _winter(winter, {})
    events += [Destroyed(result.unit, Destruction.NONE_ALLOWED) for result in passed.results() if result.unit]
    events += passed.events
    return passed.position


def _winter(sit: Situation, submissions: Submissions) -> Judged:
    results: list[Result] = []
    events: list[Event] = []
    position = adjust(sit, submissions, results, events)
    embassies = judge_embassies(sit, submissions, results, events) if sit.variant.favor_map else {}
    spring = Phase(position.phase.year + 1, "S", "M")
    return Judged(
        position._replace(phase=spring, embassies=embassies, kicked={}, retaliated={}).frozen(), lambda: results, events
    )


def has_choice(sit: Situation, power: str) -> bool:
    """Whether the game waits for this power. It never waits for an exile (§5.3)."""
    position = sit.position
    if position.outcome or not sit.is_played(power):
        return False
    if position.phase.kind == "R":
        return any(unit.power == power and options for unit, options in position.dislodged.values())
    if sit.is_exile(power):
        return False
    if position.phase.kind == "M":
        return bool(sit.forces(power) or sit.allotment(power))
    spare = surplus(sit, power)
    if (spare < 0 and sit.allowed(power)) or (spare > 0 and build_sites(sit, power)):
        return True
    return any(not must_hold(sit, power, slice_) for slice_ in position.embassies.get(power, ()))
