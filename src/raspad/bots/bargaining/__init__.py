"""A bot that bargains. docs/bargaining.md describes how."""

from raspad.bots.bargaining.bargainer import Bargainer

__all__ = ["Bargainer"]
