"""A power's legal orders and votes as values, read from the judge's own lists."""

from raspad.game.submission import take_orders
from raspad.judge.choices import legal_orders, legal_votes
from raspad.judge.situation import Situation
from raspad.model.frozen import EMPTY
from raspad.model.orders import Order
from raspad.notation.canonical.read import line_cache

Choices = dict[str, list[Order]]


def order_choices(sit: Situation, power: str) -> Choices:
    return {key: [_value(sit, power, text) for text in texts] for key, texts in legal_orders(sit, power).items()}


def vote_choices(sit: Situation, power: str) -> Choices:
    return {key: [_value(sit, power, f"1: {text}") for text in texts] for key, texts in legal_votes(sit, power).items()}


def _value(sit: Situation, power: str, text: str) -> Order:
    line = line_cache(sit.variant)[text] or take_orders(sit, text, power, EMPTY, EMPTY, False).lines[0]
    assert line.order, "what the judge offers, it can read"
    return line.order
