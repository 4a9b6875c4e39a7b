"""Lists every legal order. The tests check these lists against `vet`."""

from raspad.judge.choices.listing import order_choices, orders_for, votable_units, vote_choices

__all__ = ["order_choices", "orders_for", "votable_units", "vote_choices"]
