"""A bot that looks ahead. docs/bots.md describes the method."""

from raspad.bots.search.searcher import DEFAULT_EFFORT, Deliberation, Searcher

__all__ = ["DEFAULT_EFFORT", "Deliberation", "Searcher"]
