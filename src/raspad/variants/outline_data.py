"""Validates a variant's own outlines.json."""

from collections.abc import Mapping
from typing import Any

from raspad.variants.faults import Faults, check_characters
from raspad.variants.fitting import fit
from raspad.variants.shapes import OutlinesShape


def check_outlines(data: Mapping[str, Any], faults: Faults) -> None:
    check_characters(data, faults)
    outlines = fit(data, OutlinesShape, faults)
    for key in outlines.crossings:
        a, _, b = key.partition("-")
        if a == b or a not in outlines.provinces or b not in outlines.provinces:
            faults.at("crossings", key).add("must name two provinces")
