"""Moved to editor.canvas."""

from raspad.editor.canvas import Canvas as Sheet
from raspad.editor.canvas import canvas_of as sheet_of

__all__ = ["Sheet", "sheet_of"]
