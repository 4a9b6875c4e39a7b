"""Short exercises, played with the real judge. They are data, in lessons.toml."""

from raspad.lessons.course import Exercise, Lesson, all_lessons, lessons_for
from raspad.lessons.marking import Attempt, attempt

__all__ = ["Attempt", "Exercise", "Lesson", "all_lessons", "attempt", "lessons_for"]
