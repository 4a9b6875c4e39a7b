"""The shape of lessons.toml. docs/contributing.md says what each key means."""

from enum import StrEnum
from typing import Literal

from raspad.variants.shapes import Shape, Words


class GoalKind(StrEnum):
    OWN = "own"
    VP = "vp"
    CUT = "cut"
    DISABLE = "disable"
    KICK = "kick"
    NO_KICK = "no kick"
    FAVOR = "favor"
    SITE = "site"
    WING = "wing"


class Goal(Shape, frozen=True):
    kind: GoalKind
    at: str = ""  # a province or, for Favor, a slice
    least: int = 0


class ExerciseShape(Shape, frozen=True):
    task: str
    phase: str
    goals: tuple[Goal, ...]
    near: Words
    hint: str
    moral: str
    solution: Words
    mistake: Words
    power: str = ""
    edits: Words = ()
    built: Words = ()
    others: dict[str, Words] = {}  # noqa: RUF012 (msgspec gives each value its own)


class LessonShape(Shape, frozen=True):
    id: str
    title: str
    summary: str
    topics: Words
    power: str
    steps: tuple[ExerciseShape, ...]
    rests_on: Words = ()


class CourseShape(Shape, frozen=True):
    format: Literal[1]
    variant: str
    lessons: tuple[LessonShape, ...]
