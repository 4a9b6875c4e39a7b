"""The lessons. They need no link and store nothing. A step has a game's routes for the desk, in its own position."""

from typing import Annotated

from fastapi import APIRouter, Depends
from pydantic import Field

from raspad import Game
from raspad.draw.plan import draw_plan
from raspad.hosting.refusals import NotFoundError
from raspad.lessons import Lesson, Step, all_lessons, attempt, lessons_for
from raspad.lessons.goals import words_of
from raspad.variants.position_data import read_position
from raspad.web.access import Asker
from raspad.web.api import api_desk, api_facts, game_views
from raspad.web.api.api_desk import MenusRequest, ScratchSheetRequest
from raspad.web.api.api_facts import FactsReply, FactsRequest, LegendReply
from raspad.web.api.api_guide import AskedAbout
from raspad.web.api.desk_replies import MenusReply, SheetReply
from raspad.web.api.game_replies import HostedVariantReply, OverlayReply, SceneReply
from raspad.web.api.requests import ApiModel, PositionRequest, Text
from raspad.web.rate_limit import HEAVY, MIDDLING, cost_of_reading

STEP = "/{lesson}/steps/{number}"

router = APIRouter(prefix="/api/lessons", tags=["lessons"])


class LessonReply(ApiModel):
    id: str
    title: str
    summary: str
    steps: int = Field(description="How many. They are numbered from 1")


class LessonStepReply(ApiModel):
    lesson: LessonReply
    power: str = Field(description="The learner's")
    task: str
    goals: list[str]
    hint: str
    solution: list[str] = Field(description="One of the sets of orders that pass")
    near: list[str] = Field(description="The places to bring into view")
    overlays: list[OverlayReply] = Field(description="What the other powers will do")
    variant: HostedVariantReply
    scene: SceneReply


class AttemptRequest(ApiModel):
    text: Text = Field(description="The learner's orders and votes")


class LessonReasonReply(ApiModel):
    what: str
    why: str


class AttemptReply(ApiModel):
    passed: bool
    goals: dict[str, bool] = Field(description="Whether each was reached")
    reasons: list[LessonReasonReply] = Field(description="After a failure: the judge's results that bore on it")
    moral: str = Field(description="After a pass: what to remember")
    judged: SceneReply


def lesson_named(lesson: str) -> Lesson:
    if lesson not in all_lessons():
        raise NotFoundError(f"there is no such lesson; there are {', '.join(all_lessons())}")
    return all_lessons()[lesson]


def _step(lesson: str, number: int, asker: Asker) -> Step:
    asker.charge()
    steps = lesson_named(lesson).steps
    if not 1 <= number <= len(steps):
        raise NotFoundError(f"this lesson has no step {number}; its last is {len(steps)}")
    return steps[number - 1]


AskedStep = Annotated[Step, Depends(_step)]


def _listed(lesson: Lesson) -> LessonReply:
    return LessonReply(id=lesson.id, title=lesson.title, summary=lesson.summary, steps=len(lesson.steps))


def _overlay(step: Step, power: str) -> OverlayReply:
    lines = step.game().check("\n".join(step.script.others[power]), power).kept[power]
    plan = draw_plan(step.sit, power, lines)
    return OverlayReply(board=plan["board"], favor=plan["favor"])


def _scratch_game(step: Step, body: PositionRequest) -> Game:
    variant = step.sit.variant
    return step.game() if body.position is None else Game.trial(variant, read_position(variant, body.position))


@router.get("")
def lessons(subject: AskedAbout) -> list[LessonReply]:
    """Those that apply to the variant, in order."""
    return [_listed(lesson) for lesson in lessons_for(subject.variant)]


@router.get(STEP)
def lesson_step(lesson: str, step: AskedStep, asker: Asker) -> LessonStepReply:
    """A step's task and its position, with the maps."""
    asker.charge(HEAVY)
    script, variant = step.script, step.sit.variant
    return LessonStepReply(
        lesson=_listed(lesson_named(lesson)),
        power=step.power,
        task=script.task,
        goals=[words_of(goal, step) for goal in script.goals],
        hint=script.hint,
        solution=list(script.solution),
        near=list(script.near),
        overlays=[_overlay(step, power) for power in script.others],
        variant=game_views.describe_hosted(variant, [[power] for power in variant.players]),
        scene=game_views.scene(step.sit, start=variant.opening),
    )


@router.post(STEP + "/menus")
def lesson_menus(step: AskedStep, body: MenusRequest, asker: Asker) -> MenusReply:
    """As a game's `menus`."""
    asker.charge(api_desk.cost_of_menus(body))
    return api_desk.menus_in(_scratch_game(step, body), body)


@router.post(STEP + "/sheet")
def lesson_sheet(step: AskedStep, body: ScratchSheetRequest, asker: Asker) -> SheetReply:
    """As a game's `sheet`."""
    asker.charge(api_desk.cost_of_edits(body))
    return api_desk.edited_scratch(_scratch_game(step, body), body)


@router.post(STEP + "/facts")
def lesson_facts(step: AskedStep, body: FactsRequest, asker: Asker) -> FactsReply:
    """As a game's `facts`."""
    asker.charge(MIDDLING)
    return api_facts.facts_reply(_scratch_game(step, body).situation, body)


@router.get(STEP + "/legend")
def lesson_legend(step: AskedStep) -> LegendReply:
    """As a game's `legend`."""
    return api_facts.legend_reply(step.sit.variant)


@router.post(STEP + "/attempt")
def lesson_attempt(step: AskedStep, body: AttemptRequest, asker: Asker) -> AttemptReply:
    """Judge these orders with the other powers' set ones, and say whether they reach the goals."""
    asker.charge(HEAVY + cost_of_reading(body.text))
    tried = attempt(step, body.text)
    judged = game_views.scene(step.sit, tried.report, start=step.sit.variant.opening)
    game_views.add_votes(judged, tried.votes)
    if judged.story:
        judged.story["notes"] = []  # they would only list the powers that take no part
    return AttemptReply(
        passed=tried.passed,
        goals=tried.goals,
        reasons=[LessonReasonReply(what=what, why=why) for what, why in tried.reasons],
        moral=step.script.moral if tried.passed else "",
        judged=judged,
    )
