"""A power's legal orders and votes as values: a list for each unit, build site or embassy."""

from raspad.game import Game
from raspad.model.orders import Order
from raspad.notation.canonical.read import line_cache


def own_choices(game: Game, power: str) -> list[list[Order]]:
    return [[_value(game, power, text) for text in texts] for texts in game.legal_orders(power).values()]


def vote_choices(game: Game, power: str) -> list[list[Order]]:
    return [[_value(game, power, f"1: {text}") for text in texts] for texts in game.legal_votes(power).values()]


def _value(game: Game, power: str, text: str) -> Order:
    line = line_cache(game.variant)[text] or game.check(text, power).lines[0]
    assert line.order, "what the judge offers, it can read"
    return line.order
