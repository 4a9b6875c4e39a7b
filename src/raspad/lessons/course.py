"""Loads the lessons, and sets up each exercise's position."""

from collections.abc import Mapping
from functools import cache
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

import msgspec

from raspad.game.game import Game
from raspad.guide import topics_for
from raspad.judge.situation import Situation
from raspad.lessons.shapes import CourseShape, ExerciseShape, LessonShape
from raspad.model.frozen import FrozenDict
from raspad.model.variant import Variant
from raspad.variants import load_variant

FILE = Path(__file__).with_name("lessons.toml")


class Exercise(NamedTuple):
    """One phase to play in a lesson. It starts from its own position, however the exercise before it was solved."""

    script: ExerciseShape
    power: str
    sit: Situation

    def game(self) -> Game:
        return Game.trial(self.sit.variant, self.sit.position)


class Lesson(NamedTuple):
    id: str
    title: str
    summary: str
    topics: tuple[str, ...]  # ids of the guide's pages
    rests_on: tuple[str, ...]  # rule choices, such as `rules.builds`
    steps: tuple[Exercise, ...]

    @property
    def variant(self) -> Variant:
        """Return the variant that the lesson is played in."""
        return self.steps[0].sit.variant

    def applies_to(self, variant: Variant) -> bool:
        if not {topic.id for topic in topics_for(variant)}.issuperset(self.topics):
            return False
        return all(choice(variant) == choice(self.variant) for choice in map(attrgetter, self.rests_on))


@cache
def all_lessons() -> Mapping[str, Lesson]:
    """Load the lessons by id, in the order in which they are taught."""
    course = msgspec.toml.decode(FILE.read_bytes(), type=CourseShape)
    variant = load_variant(course.variant)
    return FrozenDict({written.id: _lesson(variant, written) for written in course.lessons})


def lessons_for(variant: Variant) -> list[Lesson]:
    return [lesson for lesson in all_lessons().values() if lesson.applies_to(variant)]


def _lesson(variant: Variant, written: LessonShape) -> Lesson:
    steps = tuple(_exercise(variant, script, script.power or written.power) for script in written.steps)
    return Lesson(written.id, written.title, written.summary, written.topics, written.rests_on, steps)


def _exercise(variant: Variant, script: ExerciseShape, power: str) -> Exercise:
    game = Game.new(variant, {"phase": script.phase, "built": {power: script.built}})
    if script.edits:
        game.edit(*script.edits)
    return Exercise(script, power, game.situation)
