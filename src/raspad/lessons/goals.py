"""Describes each kind of goal, checks whether a judged phase reached it, and says why not."""

from typing import assert_never

from raspad.judge.phases.builds import build_sites, site_fault
from raspad.judge.situation import Situation
from raspad.lessons.course import Exercise
from raspad.lessons.shapes import Goal, GoalKind
from raspad.model.events import ResultKind
from raspad.model.units import WING
from raspad.report.schema import ReportData


def words_of(goal: Goal, exercise: Exercise) -> str:
    sit = exercise.sit
    match goal.kind:
        case GoalKind.OWN:
            verb = "Keep" if sit.position.centers.get(goal.at) == exercise.power else "Take"
            return f"{verb} {sit.board.name(goal.at)}"
        case GoalKind.VP:
            return f"Reach {goal.least} VP"
        case GoalKind.CUT:
            return f"Cut the support from {sit.board.name(goal.at)}"
        case GoalKind.DISABLE:
            return f"Disable the {sit.board.name(goal.at)} {sit.units[goal.at].kind.noun}"
        case GoalKind.KICK:
            return "Have an embassy kicked"
        case GoalKind.NO_KICK:
            return "Have no embassy kicked"
        case GoalKind.FAVOR:
            return f"Reach Favor {goal.least} with {sit.variant.by_slice[goal.at].called}"
        case GoalKind.SITE:
            return f"Open {sit.board.name(goal.at)} for later builds"
        case GoalKind.WING:
            return "Build a wing"
    assert_never(goal.kind)


def is_reached(goal: Goal, power: str, report: ReportData, after: Situation) -> bool:
    rows_there = [row for row in report["orders"] if row["at"] == goal.at]
    was_kicked = any(kick["power"] == power for kick in report["kicks"])
    match goal.kind:
        case GoalKind.OWN:
            return after.position.centers.get(goal.at) == power
        case GoalKind.VP:
            return after.vp.get(power, 0) >= goal.least
        case GoalKind.CUT:
            return any(row["result"] == ResultKind.CUT for row in rows_there)
        case GoalKind.DISABLE:
            return any(row["disabled"] for row in rows_there)
        case GoalKind.KICK:
            return was_kicked
        case GoalKind.NO_KICK:
            return not was_kicked
        case GoalKind.FAVOR:
            return after.favor(power, goal.at) >= goal.least
        case GoalKind.SITE:
            return goal.at in build_sites(after, power)
        case GoalKind.WING:
            return any(unit.kind == WING for unit in after.forces(power))
    assert_never(goal.kind)


def why_missed(goal: Goal, power: str, report: ReportData, after: Situation) -> str:
    """Say how the outcome differs from a goal that was not reached."""
    was_dislodged = any(row["dislodged"] for row in report["orders"] if row["at"] == goal.at)
    match goal.kind:
        case GoalKind.OWN:
            holder = after.units.get(goal.at)
            found = f"Another power's {holder.kind.noun} stands in it" if holder else "It stands empty"
            return f"{found} as the year ends, and a centre goes to the player who stands there"
        case GoalKind.VP:
            return f"You end the year with {after.vp.get(power, 0)} VP"
        case GoalKind.CUT:
            return "To cut a support, attack the supporter from any province but the one that it is aimed at"
        case GoalKind.DISABLE:
            found = "You dislodged it, and dislodging is not disabling" if was_dislodged else "No sortie beat it"
            return f"{found}. To disable it, attack with a unit that never moves, and support that attack (§3.9)"
        case GoalKind.KICK:
            return "You dislodged nobody beside nuclear land without permission, so there was no kick"
        case GoalKind.NO_KICK:
            return "To avoid a kick, have a unit of that nuclear power support or convoy your attack"
        case GoalKind.FAVOR:
            return f"Your embassy ends on a space of Favor {after.favor(power, goal.at)}"
        case GoalKind.SITE:
            return f"Next Winter you still cannot build there: {site_fault(after, power, goal.at)}"
        case GoalKind.WING:
            return "No wing was built"
    assert_never(goal.kind)
