"""Moved to bots.bargaining.bargainer."""

from raspad.bots.bargaining.bargainer import FaithfulStrategist

__all__ = ["FaithfulStrategist"]
