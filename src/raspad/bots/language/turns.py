"""Takes a language model's turn to order or to talk."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TYPE_CHECKING

from raspad.bots.language.conversation import Conversation, Item, Question
from raspad.bots.language.endpoint import Endpoint
from raspad.bots.language.menu import menu_for
from raspad.bots.language.ordering import OrdersQuestion
from raspad.bots.language.talk_text import deals_now
from raspad.bots.language.talking import Said, TalkQuestion
from raspad.bots.protocol import View
from raspad.bots.search import Searcher
from raspad.model.orders import Order
from raspad.model.vote import Vote

if TYPE_CHECKING:
    from raspad.bots.language.bot import LanguageModel


async def orders(bot: "LanguageModel", view: View) -> list[Order | Vote]:
    promised = [order for deal in deals_now(view) for order in deal.proposal.part(view.power)]
    menu = menu_for(view, promised)
    if menu.is_empty:
        return []
    advice: list[Order | Vote] = []
    if bot.advice:
        thread = _searchers_thread(os.getpid())
        advice = await asyncio.wrap_future(thread.submit(Searcher(bot.advice).orders, view))
        menu = menu_for(view, [*promised, *advice])
    return await _ask(bot, view, OrdersQuestion(view, menu, advice, bot.sandbox))


async def talk(bot: "LanguageModel", view: View) -> list[Said]:
    question = TalkQuestion(view)
    return await _ask(bot, view, question) if question.partners else []


async def _ask(bot: "LanguageModel", view: View, question: Question[Item]) -> list[Item]:
    assert bot.base_url
    endpoint = Endpoint(bot.model, bot.base_url, bot.key_variable, bot.timeout, bot.max_tokens, bot.options)
    return await Conversation(endpoint, bot.prompts, view, question, bot.talk_size).run(bot.tries)


@cache
def _searchers_thread(process: int) -> ThreadPoolExecutor:
    """Return the one thread in which all of a process's seats search.

    In the event loop, a search would run out other seats' timeouts. So would many threads that compete with the loop.
    """
    return ThreadPoolExecutor(1, "searcher")
