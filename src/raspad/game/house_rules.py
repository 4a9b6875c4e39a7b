"""A variant with a new game's house rules laid over any that it has."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from raspad.model.variant import Variant
from raspad.variants import build_variant, load_variant


def with_rules(variant: str | PathLike[str] | Variant, rules: Mapping[str, Any]) -> Variant:
    if isinstance(variant, Variant):
        return build_variant(variant.data, {**variant.house, **rules}, variant.corrections)
    return load_variant(variant if isinstance(variant, str) else Path(variant), rules)
