"""Picks the legal choices that a model is offered: the likeliest ones, few enough for a schema."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple

from raspad.bots.protocol import View
from raspad.judge.phases.builds import builds_possible, disbands_owed
from raspad.judge.vetting import vet
from raspad.model.favor_map import Space
from raspad.model.lines import Fault
from raspad.model.orders import Convoy, Move, Order, Support
from raspad.model.vote import Vote
from raspad.notation.canonical.write import subject, write

# OpenAI's strict mode allows 1,000 values in all of a schema's enums, and limits the text of one with over 250.
MOST_CHOICES = 500
MOST_VOTES = 200
_VOTES = ""  # the list of votes, among the units' lists


class Menu(NamedTuple):
    """A seat's choices, as text. Whatever has only one choice is left out."""

    orders: dict[str, list[str]]  # by unit or embassy
    adjustments: list[str]  # builds or disbands
    adjustments_due: int
    votes: list[str]  # of one point each

    @property
    def is_empty(self) -> bool:
        return not (self.orders or self.adjustments or self.votes)


class _Rank(IntEnum):
    ESSENTIAL = 0  # never left out
    HELPS_OWN = 1
    NEAR = 2
    FAR = 3
    FAR_FETCHED = 4


def menu_for(view: View, wanted: Iterable[Order | Vote] = ()) -> Menu:
    """List a seat's choices. The `wanted` ones, such as those that it has promised, are always among them."""
    sit, power = view.situation, view.power
    lists: dict[str, list[Order]] = {}
    adjustments: list[Order] = []
    for name, choices in view.choices(relevant=True).items():
        if sit.is_winter and not isinstance(choices[0].at, Space):
            adjustments += choices
        elif len(choices) > 1:
            lists[name] = list(choices)
    lists[_VOTES] = [order for choices in view.vote_choices(relevant=True).values() for order in choices]

    essential = set()
    for name, order in _legal(view, wanted):
        if lists.get(name):
            lists[name].append(order)
            essential.add(order)
    kept = _likeliest(lists, _Ranking(view, essential))

    votes = [write(Vote(1, order), view.position) for order in kept.pop(_VOTES)]
    orders = {name: [write(order, view.position) for order in choices] for name, choices in kept.items()}
    due = (disbands_owed(sit, power) or builds_possible(sit, power)) if adjustments else 0
    if not 0 < due < len(adjustments):
        return Menu(orders, [], 0, votes)
    return Menu(orders, [write(order, view.position) for order in adjustments], due, votes)


def _legal(view: View, wanted: Iterable[Order | Vote]) -> Iterator[tuple[str, Order]]:
    """Yield those of the wanted orders and votes that are legal, each with the name of its list."""
    for each in wanted:
        order, points = (each.order, 1) if isinstance(each, Vote) else (each, 0)
        if not isinstance(order, str) and not isinstance(
            legal := vet(view.situation, view.power, order, points), Fault
        ):
            yield _VOTES if points else subject(view.position, legal.at), legal


class _Ranking:
    """Says how likely one seat is to want an order or a vote."""

    def __init__(self, view: View, essential: Collection[Order]) -> None:
        sit = self._sit = view.situation
        self._essential = essential
        self._own = {unit.province for unit in sit.forces(view.power)}
        self._near = {*self._own, *sit.centers_of(view.power)}
        self._near.update(*(self._reach(at) for at in self._own))

    def of(self, order: Order) -> _Rank:
        if order in self._essential:
            return _Rank.ESSENTIAL
        if not self._sit.is_movement:
            return _Rank.NEAR if isinstance(order, Support) else _Rank.ESSENTIAL
        is_own = order.at in self._own
        if isinstance(order, Support):
            return self._of_support(order, is_own)
        if isinstance(order, Convoy):
            if order.origin in self._own:
                return _Rank.NEAR if is_own else _Rank.FAR
            return _Rank.FAR if is_own else _Rank.FAR_FETCHED
        if isinstance(order, Move) and order.asks_for_convoy:
            if not is_own:
                return _Rank.FAR_FETCHED
            return _Rank.NEAR if self._own.issuperset(order.path) else _Rank.FAR
        if is_own:
            return _Rank.ESSENTIAL
        if not self._near.isdisjoint({order.at, *self._reach(order.at)}):
            return _Rank.NEAR
        return _Rank.FAR_FETCHED if isinstance(order, Move) else _Rank.FAR

    def _of_support(self, support: Support, is_own: bool) -> _Rank:
        if support.to and support.target not in self._reach(support.origin):  # that move needs a convoy
            return _Rank.FAR if support.origin in self._own else _Rank.FAR_FETCHED
        if support.origin in self._own:
            return _Rank.HELPS_OWN
        helps_a_player = not self._sit.units[support.origin].neutral
        is_near = support.target in self._near
        if is_own or (helps_a_player and is_near):
            return _Rank.NEAR
        return _Rank.FAR if helps_a_player or is_near else _Rank.FAR_FETCHED

    def _reach(self, at: str) -> Collection[str]:
        unit = self._sit.units[at]
        return self._sit.board.touch[unit.kind][unit.location]


def _likeliest(lists: Mapping[str, Sequence[Order]], ranking: _Ranking) -> dict[str, list[Order]]:
    """Keep the best ranks that fit. Within a rank the units take turns, so that each gets its share."""
    ranked = []
    turns: dict[tuple[str, _Rank], int] = {}
    for name, choices in lists.items():
        for order in dict.fromkeys(choices):
            rank = ranking.of(order)
            turn = turns[order.at, rank] = turns.get((order.at, rank), 0) + 1
            ranked.append((rank, turn, name, order))
    kept: dict[str, set[Order]] = {name: set() for name in lists}
    count = 0
    for rank, _, name, order in sorted(ranked, key=lambda each: each[:2]):
        has_room = count < MOST_CHOICES and (name != _VOTES or len(kept[name]) < MOST_VOTES)
        if has_room or rank == _Rank.ESSENTIAL:
            kept[name].add(order)
            count += 1
    return {name: [order for order in dict.fromkeys(lists[name]) if order in kept[name]] for name in lists}
