"""Colours, type and sizes."""

from pathlib import Path

FONTS = Path(__file__).with_name("fonts")
SANS = "Roboto Condensed, Arial Narrow, sans-serif"
SERIF = "EB Garamond, Georgia, serif"
FACES = {
    "sans.ttf": ("Roboto Condensed", "normal", 400),
    "sans-bold.ttf": ("Roboto Condensed", "normal", 700),
    "serif.otf": ("EB Garamond", "normal", 400),
    "serif-italic.otf": ("EB Garamond", "italic", 400),
}

INK = "#2b2722"
SOFT_INK = "#6a6154"
PAPER = "#faf5e8"
LAND = "#f5eedb"
OFF_LAND = "#d9d4c7"
SEA = "#bcd6e0"
OFF_SEA = "#cfdde1"
SEA_INK = "#416c82"
CONVOY = "#0a6fc2"
SUPPORT = "#14703a"
FAILED = "#d21f1f"
DISABLED = "#f08c00"
CORRECTED = "#d400d4"

CODE_SIZE = 23
NAME_SIZE = 19
SEA_SIZE = 25
MARK_WIDTH = 24
COAST_RADIUS = 21


def unit_radius(room: float) -> float:
    return max(18, min(28, room * 0.72))


def mix(color: str, other: str, share: float) -> str:
    """`share` of the first colour, and the rest of the other."""
    channels = (int(color[i : i + 2], 16) * share + int(other[i : i + 2], 16) * (1 - share) for i in (1, 3, 5))
    return "#" + "".join(f"{round(channel):02x}" for channel in channels)


def lightness(color: str) -> float:
    return sum(int(color[i : i + 2], 16) * weight for i, weight in ((1, 0.299), (3, 0.587), (5, 0.114))) / 255


def lettering(color: str) -> str:
    return INK if lightness(color) > 0.56 else "#ffffff"
