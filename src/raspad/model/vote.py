"""A vote as a value. It is never compiled, so that bad points reach the read-back, which says what is wrong."""

import msgspec

from raspad.model.orders import Order


class Vote(msgspec.Struct, frozen=True):
    """Diplomacy Points spent on an order for a neutral unit (§5.1)."""

    points: int
    order: Order | str
