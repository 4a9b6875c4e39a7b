"""Adds many games up into a study: its figures, and what a designer can conclude from them."""

from raspad.study.builder import StudyBuilder
from raspad.study.types import Study

__all__ = ["Study", "StudyBuilder"]
