"""A bot that bargains. docs/bots.md describes how."""

from raspad.bots.bargaining.bargainer import Bargainer

__all__ = ["Bargainer"]
