"""Upgrades game files of versions 1 and 2, by working out what they did not record."""

from typing import Any

from raspad.game.state import GameState
from raspad.model.rules import ONLINE_PRACTICE
from raspad.model.variant import Variant


def former_defaults(variant: Variant) -> dict[str, Any]:
    """Return the house rules that keep an old game as it began: online practice, wherever it named no rule."""
    named = {*variant.house, *variant.data.get("rules", ())}
    unnamed = {rule: value for rule, value in ONLINE_PRACTICE.items() if rule not in named}
    return {rule: value for rule, value in unnamed.items() if getattr(variant.rules, rule) != value}


def is_setup(before: GameState, after: GameState) -> bool:
    """Return whether an old game's first change is its set-up: only borders were corrected, before any orders came.

    A GM's edit that did the same looks no different. Treating it as set-up is safe, since another edit can reverse it.
    """
    is_same_game = (before.position, before.variant.house) == (after.position, after.variant.house)
    return is_same_game and not before.filed and before.variant.corrections != after.variant.corrections
