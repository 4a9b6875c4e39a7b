"""Makes a copy of a game that anyone may see."""

from raspad import Game
from raspad.game.present import from_state
from raspad.game.state import GameState
from raspad.game.step import Published, Step
from raspad.model.frozen import EMPTY
from raspad.variants.build import build_variant, without_image


def without_secrets(game: Game, *, picture: bool = True) -> Game:
    """Copy a game from its positions and reports alone, so that anything else it holds stays out."""
    now = game.position.phase
    last = None
    for step in game.history:
        result = Published(step.published().report, votes=()) if step.is_judged else None
        last = Step(last, step.variant.as_known(now), step.position, EMPTY, note=step.note, result=result)
    variant = game.variant.as_known(now)
    if not picture:
        variant = build_variant(without_image(variant.data), variant.house, variant.corrections)
    return from_state(Game, GameState(variant, game.position, last))
