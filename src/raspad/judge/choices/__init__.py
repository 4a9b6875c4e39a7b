"""Every legal order. tests/test_legal_orders.py holds these lists to the validator."""

from raspad.judge.choices.listing import order_choices, orders_for, votable_units, vote_choices

__all__ = ["order_choices", "orders_for", "votable_units", "vote_choices"]
