"""Bots that play a power, and the types with which you write your own."""

from raspad.bots.bargaining import Bargainer
from raspad.bots.deals import Answer, Exchange, Offer, Proposal
from raspad.bots.journal import Call, Journal, RunStopped
from raspad.bots.language import LanguageModel, Prompts
from raspad.bots.messages import Message, SentMessage
from raspad.bots.protocol import Bot, Talker, View, order_for, view_for
from raspad.bots.random_bot import RandomBot
from raspad.bots.search import Searcher
from raspad.bots.strategist.bot import Strategist

__all__ = [
    "Answer",
    "Bargainer",
    "Bot",
    "Call",
    "Exchange",
    "Journal",
    "LanguageModel",
    "Message",
    "Offer",
    "Prompts",
    "Proposal",
    "RandomBot",
    "RunStopped",
    "Searcher",
    "SentMessage",
    "Strategist",
    "Talker",
    "View",
    "order_for",
    "view_for",
]
