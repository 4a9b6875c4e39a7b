"""Players that are programs."""

from raspad.bots.protocol import Bot, View, order_for
from raspad.bots.random_bot import RandomBot
from raspad.bots.search import Searcher
from raspad.bots.strategist import Strategist

__all__ = ["Bot", "RandomBot", "Searcher", "Strategist", "View", "order_for"]
