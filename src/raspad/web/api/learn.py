"""Routes for the guide to the rules and for the lessons. They need no link and store nothing."""

from typing import Annotated, NamedTuple
from urllib.parse import urlencode

from fastapi import Depends, Query
from pydantic import Field

from raspad import Game
from raspad.draw.plan import draw_plan
from raspad.guide import Topic, find, topics_for
from raspad.guide.markup import as_html
from raspad.hosting import NotFoundError
from raspad.lessons import Exercise, Lesson, all_lessons, attempt, lessons_for
from raspad.lessons.goals import words_of
from raspad.model.variant import Variant
from raspad.variants import load_variant
from raspad.variants.position_data import read_position
from raspad.web.access import Asker
from raspad.web.api.sandbox import (
    FactsReply,
    FactsRequest,
    LegendReply,
    MenusReply,
    MenusRequest,
    PositionRequest,
    ScratchSheetRequest,
    cost_of_menus,
    edited_scratch,
    facts_reply,
    legend_reply,
    menus_in,
)
from raspad.web.api.scenes import HostedVariantReply, SceneReply, add_votes, describe_hosted_variant, scene
from raspad.web.api.shapes import LONGEST_NAME, ApiModel, Text
from raspad.web.api.sheets import OverlayReply, SheetReply, cost_of_edits
from raspad.web.rate_limit import HEAVY, LIGHT, MIDDLING, cost_of_reading
from raspad.web.routers import api_router

STEP = "/lessons/{lesson}/steps/{number}"

router = api_router("learn", "/api")

# The guide


class GuideTopicReply(ApiModel):
    id: str
    title: str
    summary: str
    terms: list[str] = Field(description="The words that this page explains")
    sections: list[str] = Field(description="The sections of the Dissolution 2.1 rulebook that it covers, without §")


class GuideReply(ApiModel):
    variant: str
    topics: list[GuideTopicReply] = Field(description="Those that apply to the variant, in reading order")


class GuidePageReply(GuideTopicReply):
    html: str = Field(description="The page below its title and summary. A link to another has `data-topic`")


class Subject(NamedTuple):
    """The rules that the reader asked about, and the query that keeps them from page to page."""

    variant: Variant
    query: str
    game: str = ""  # the one that the reader came from

    def topic(self, name: str) -> Topic:
        topic = find(name)
        if topic is None:
            raise NotFoundError("the guide has no such page")
        if topic not in topics_for(self.variant):
            raise NotFoundError(f"the page “{topic.title}” does not apply to {self.variant.name}")
        return topic


def _subject(
    asker: Asker,
    variant: Annotated[str, Query(max_length=LONGEST_NAME, description="Left out, Dissolution")] = "",
    game: Annotated[str, Query(max_length=LONGEST_NAME, description="That game's variant and house rules")] = "",
) -> Subject:
    if game:
        with asker.visit(game) as visit:
            return Subject(visit.variant, "?" + urlencode({"game": game}), visit.id)
    asker.charge(HEAVY if variant else LIGHT)  # an admin's own variant is read from its folder each time
    if not variant:
        return Subject(load_variant("dissolution"), "")
    return Subject(load_variant(asker.host.variant_source(variant)), "?" + urlencode({"variant": variant}))


AskedAbout = Annotated[Subject, Depends(_subject)]


@router.get("/guide")
def guide_topics(subject: AskedAbout) -> GuideReply:
    """The guide's pages, with the terms and sections that lead to each."""
    return GuideReply(
        variant=subject.variant.name, topics=[_listed_topic(topic) for topic in topics_for(subject.variant)]
    )


@router.get("/guide/{topic}")
def guide_page(topic: str, subject: AskedAbout) -> GuidePageReply:
    """One page, named by its id, a term or a section."""
    found = subject.topic(topic)
    return GuidePageReply(**dict(_listed_topic(found)), html=as_html(found, subject.variant, subject.query))


def _listed_topic(topic: Topic) -> GuideTopicReply:
    terms, sections = list(topic.terms), list(topic.sections)
    return GuideTopicReply(id=topic.id, title=topic.title, summary=topic.summary, terms=terms, sections=sections)


# The lessons. Each step has a sandbox's routes, in its own position.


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
    reasons: list[LessonReasonReply] = Field(
        description="After a failure: the judge's results, and why each goal was missed"
    )
    moral: str = Field(description="After a pass: what to remember")
    judged: SceneReply


def lesson_named(lesson: str) -> Lesson:
    if lesson not in all_lessons():
        raise NotFoundError(f"there is no such lesson; there are {', '.join(all_lessons())}")
    return all_lessons()[lesson]


def _step(lesson: str, number: int, asker: Asker) -> Exercise:
    asker.charge()
    steps = lesson_named(lesson).steps
    if not 1 <= number <= len(steps):
        raise NotFoundError(f"this lesson has no step {number}; its last is {len(steps)}")
    return steps[number - 1]


AskedStep = Annotated[Exercise, Depends(_step)]


def _listed_lesson(lesson: Lesson) -> LessonReply:
    return LessonReply(id=lesson.id, title=lesson.title, summary=lesson.summary, steps=len(lesson.steps))


def _overlay(step: Exercise, power: str) -> OverlayReply:
    lines = step.game().check("\n".join(step.script.others[power]), power).kept[power]
    plan = draw_plan(step.sit, power, lines)
    return OverlayReply(board=plan["board"], favor=plan["favor"])


def _scratch_game(step: Exercise, body: PositionRequest) -> Game:
    variant = step.sit.variant
    return step.game() if body.position is None else Game.trial(variant, read_position(variant, body.position))


@router.get("/lessons")
def lessons(subject: AskedAbout) -> list[LessonReply]:
    """The lessons that apply to the variant, in order."""
    return [_listed_lesson(lesson) for lesson in lessons_for(subject.variant)]


@router.get(STEP)
def lesson_step(lesson: str, step: AskedStep, asker: Asker) -> LessonStepReply:
    """A step's task and its position, with the maps."""
    asker.charge(HEAVY)
    script, variant = step.script, step.sit.variant
    return LessonStepReply(
        lesson=_listed_lesson(lesson_named(lesson)),
        power=step.power,
        task=script.task,
        goals=[words_of(goal, step) for goal in script.goals],
        hint=script.hint,
        solution=list(script.solution),
        near=list(script.near),
        overlays=[_overlay(step, power) for power in script.others],
        variant=describe_hosted_variant(variant, [[power] for power in variant.players]),
        scene=scene(step.sit, start=variant.opening),
    )


@router.post(STEP + "/menus")
def lesson_menus(step: AskedStep, body: MenusRequest, asker: Asker) -> MenusReply:
    """As a game's `menus`."""
    asker.charge(cost_of_menus(body))
    return menus_in(_scratch_game(step, body), body)


@router.post(STEP + "/sheet")
def lesson_sheet(step: AskedStep, body: ScratchSheetRequest, asker: Asker) -> SheetReply:
    """As a game's `sheet`."""
    asker.charge(cost_of_edits(body))
    return edited_scratch(_scratch_game(step, body), body)


@router.post(STEP + "/facts")
def lesson_facts(step: AskedStep, body: FactsRequest, asker: Asker) -> FactsReply:
    """As a game's `facts`."""
    asker.charge(MIDDLING)
    return facts_reply(_scratch_game(step, body).situation, body)


@router.get(STEP + "/legend")
def lesson_legend(step: AskedStep) -> LegendReply:
    """As a game's `legend`."""
    return legend_reply(step.sit.variant)


@router.post(STEP + "/attempt")
def lesson_attempt(step: AskedStep, body: AttemptRequest, asker: Asker) -> AttemptReply:
    """Judge these orders with the other powers' set ones, and say whether they reach the goals."""
    asker.charge(HEAVY + cost_of_reading(body.text))
    tried = attempt(step, body.text)
    judged = scene(step.sit, tried.report, start=step.sit.variant.opening)
    add_votes(judged, tried.votes)
    if judged.story:
        judged.story["notes"] = []  # they would only list the powers that take no part
    return AttemptReply(
        passed=tried.passed,
        goals=tried.goals,
        reasons=[LessonReasonReply(what=what, why=why) for what, why in tried.reasons],
        moral=step.script.moral if tried.passed else "",
        judged=judged,
    )
