"""Works out what game files of versions 1 and 2 left unsaid."""

from typing import Any

from raspad.game.state import GameState
from raspad.model.rules import ONLINE_PRACTICE
from raspad.model.variant import Variant


def former_defaults(variant: Variant) -> dict[str, Any]:
    """The house rules that keep an old game as it began. Online practice applied wherever it named no rule."""
    named = {*variant.house, *variant.data.get("rules", ())}
    unnamed = {rule: value for rule, value in ONLINE_PRACTICE.items() if rule not in named}
    return {rule: value for rule, value in unnamed.items() if getattr(variant.rules, rule) != value}


def is_setup(before: GameState, after: GameState) -> bool:
    """Whether an old game's first change is its set-up: it corrected only borders, before any orders came.

    An edit that did just the same cannot be told from it. Keeping that one is safe, as another edit reverses it.
    """
    is_same_game = (before.position, before.variant.house) == (after.position, after.variant.house)
    return is_same_game and not before.filed and before.variant.corrections != after.variant.corrections
