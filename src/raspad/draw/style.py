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
# A browser finds other alphabets in its own fonts. A PNG cannot, so its sans faces also hold Greek and Cyrillic.
PNG_FONTS = ("png-sans.ttf", "png-sans-bold.ttf", "serif.otf", "serif-italic.otf")
PNG_CHARACTERS = FONTS / "png-characters.txt"

INK = "#2b2722"
SOFT_INK = "#6a6154"
PAPER = "#faf5e8"
LAND = "#f5eedb"
OFF_LAND = "#d9d4c7"
SEA = "#bcd6e0"
OFF_SEA = "#cfdde1"
SEA_INK = "#416c82"
CANAL = "#3f8fc0"
GREY = "#5d5750"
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
    """Return a unit's radius in a province with this much clear room round its anchor."""
    return max(18, min(28, room * 0.72))


def _channels(color: str) -> bytes:
    """Return the red, green and blue of `#rrggbb`."""
    return bytes.fromhex(color.removeprefix("#"))


def mix(color: str, other: str, share: float) -> str:
    """Mix `share` of the first colour with the rest of the other."""
    mixed = "#"
    for ours, theirs in zip(_channels(color), _channels(other), strict=True):
        mixed += f"{round(ours * share + theirs * (1 - share)):02x}"
    return mixed


def lightness(color: str) -> float:
    """Return a colour's perceived lightness, from 0 for black to 1 for white."""
    red, green, blue = _channels(color)
    return (red * 0.299 + green * 0.587 + blue * 0.114) / 255


def is_dark(color: str) -> bool:
    return lightness(color) < 0.3


def lettering(color: str) -> str:
    """Choose a text colour that can be read on this colour."""
    return INK if lightness(color) > 0.56 else "#ffffff"
