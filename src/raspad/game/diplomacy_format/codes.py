"""Converts places and units to the format's codes: upper case, with five seas spelt differently."""

from functools import cache

from raspad.model.rules import ONLINE_PRACTICE
from raspad.model.units import Unit
from raspad.model.variant import Variant
from raspad.variants import load_variant

MAP = "standard"
COMPLETED = "COMPLETED"  # the name of the phase after the end
VICTORS = "Victory by: "  # begins that phase's note, for a draw too
DISLODGED = "*"
_SEAS = {"GoL": "LYO", "Mid": "MAO", "NAt": "NAO", "Nrg": "NWG", "Tyn": "TYS"}


@cache
def classic() -> Variant:
    """Load the classic variant, under the rules by which the format's own judge plays."""
    return load_variant("classic", ONLINE_PRACTICE)


def place_code(location: str) -> str:
    return _SEAS.get(location, location.upper())


def unit_code(unit: Unit) -> str:
    return label_code(unit.label)


def label_code(label: str) -> str:
    kind, location = label.split()
    return f"{kind} {place_code(location)}"
