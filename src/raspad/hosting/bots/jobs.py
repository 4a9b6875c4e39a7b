"""A bot's piece of work, in a form that another process can do."""

import dataclasses
import hashlib
import json
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from raspad.bots import Bot, View
from raspad.bots.asking import ask
from raspad.game.file import stored_orders
from raspad.game.present import state_of
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.orders import ALL_HOLD
from raspad.hosting.store.tables.exchanges import ExchangeRecord
from raspad.judge.situation import Situation
from raspad.model.position import Position
from raspad.model.variant import Variant
from raspad.variants import build_variant
from raspad.variants.build import without_image

VARIANTS_KEPT = 16  # in each worker


class Job(NamedTuple):
    key: str  # from `key_of`
    view: Callable[[], View]  # call it in the transaction that listed the job; most listed jobs never need it
    ask: Callable[[View], Any]  # a worker runs it, so it and its answer must pickle
    fallback: Callable[[View], Any]  # quick, and sure to answer: the server runs it if no worker could
    keep: Callable[[HostedGame, Any], None]  # stores the answer, if the job still stands


def key_of(hosted: HostedGame, topic: str, powers: Sequence[str], press: Iterable[ExchangeRecord] = ()) -> str:
    """Make a job's key, which changes with anything that could change its answer.

    `press` is what the job sees of this phase's proposals. Those of earlier phases cannot change.
    """
    basis = (hosted.id, hosted.record.version, hosted.settings.bot_level, topic, list(powers), list(press))
    return hashlib.sha256(repr(basis).encode()).hexdigest()


def encoded_orders(bot: Bot, view: View) -> str:
    """The bot's orders, read back and ready to be stored."""
    game = view.game()
    game.submit(ask(bot.orders, view) or ALL_HOLD, view.power)
    if view.power not in state_of(game).filed:
        game.submit(ALL_HOLD, view.power)
    return stored_orders.encode(state_of(game).filed[view.power])


class PackedView(NamedTuple):
    """A view to send to a worker. Its variant travels as data, so that the worker builds it once and keeps it."""

    recipe: str
    position: Position
    fields: dict[str, Any]

    @classmethod
    def of(cls, view: View) -> "PackedView":
        fields = {field.name: getattr(view, field.name) for field in dataclasses.fields(view)}
        del fields["situation"]
        return cls(_recipe_of(view.situation.variant), view.position, fields)

    def put_to(self, question: Callable[[View], Any]) -> Any:
        return question(View(situation=Situation(_variant_from(self.recipe), self.position), **self.fields))


@lru_cache(VARIANTS_KEPT)
def _recipe_of(variant: Variant) -> str:
    return json.dumps([without_image(variant.data), variant.house, variant.corrections])


@lru_cache(VARIANTS_KEPT)
def _variant_from(recipe: str) -> Variant:
    data, house, corrections = json.loads(recipe)
    return build_variant(data, house, corrections)
