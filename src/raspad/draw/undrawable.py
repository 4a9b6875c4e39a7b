"""Moved to draw.png."""

from raspad.draw.png import MARK, with_undrawable_marked

__all__ = ["MARK", "with_undrawable_marked"]
