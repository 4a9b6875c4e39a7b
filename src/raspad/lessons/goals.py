"""Describes each kind of goal, and checks whether a judged phase reached it."""

from typing import assert_never

from raspad.judge.phases.builds import build_sites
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
