"""The question of a seat's orders: the form of its answer, and how that is read."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from raspad.bots.language.answers import Field, Unreadable, list_of, one_of, record, shaped, words
from raspad.bots.language.checking import LONGEST_ORDER, judged, trial_results
from raspad.bots.language.conversation import Reading
from raspad.bots.language.menu import Menu
from raspad.bots.protocol import View
from raspad.bots.quoting import quoted
from raspad.judge.phases.builds import disbands_owed
from raspad.model.errors import RaspadError
from raspad.model.orders import Disband, Order
from raspad.model.vote import Vote
from raspad.notation.canonical.write import subject, write

MOST_GUESSES = 30
_ADVICE = "## Advice\nA program that searches for tactics, and knows nothing of your talk, would order:"


class _Guess(msgspec.Struct):
    power: str
    order: str


class _Answer(msgspec.Struct):
    orders: dict[str, str | None] | list[str] = []
    adjustments: list[str] = []
    votes: list[str] = []
    try_first: bool = False
    guesses: list[_Guess] = []


class OrdersQuestion:
    purpose = "orders"

    def __init__(self, view: View, menu: Menu, advice: Sequence[Order | Vote], trials: int) -> None:
        self._view = view
        self._menu = menu
        self._trials_left = trials
        self.orders_due = len(menu.orders) + menu.adjustments_due
        lists = [*menu.orders.values(), menu.adjustments, menu.votes]
        advised = [write(order, view.position) for order in advice]
        self.sections: Mapping[str, str] = {
            "choices": "\n".join("; ".join(choices) for choices in lists if choices),
            "advice": "\n".join([_ADVICE, *advised]) if advised else "",
        }

    def fields(self) -> dict[str, Field]:
        menu, sit, power = self._menu, self._view.situation, self._view.power
        fields = {}
        if menu.orders:
            schema = record({unit: one_of(choices) for unit, choices in menu.orders.items()})
            example = next(iter(menu.orders.values()))[0]
            meaning = f'one whole order for each of these, written like "{example}".'
            fields["orders"] = Field(schema, dict.fromkeys(menu.orders, "..."), meaning)
        if due := menu.adjustments_due:
            meaning = f"exactly {due}, no two for one place, out of: {'; '.join(menu.adjustments)}."
            fields["adjustments"] = Field(list_of(one_of(menu.adjustments), due, due), ["..."] * due, meaning)
        if menu.votes:
            points = sit.allotment(power)
            meaning = (
                f'at most {points} votes of 1 DP each, written like "{menu.votes[0]}". '
                "To put more DP on one order, repeat its vote."
            )
            fields["votes"] = Field(list_of(one_of(menu.votes), points), ["..."], meaning)
        if self._trials_left:
            others = [other for other in sit.variant.players if other != power]
            guesses = list_of(record({"power": one_of(others), "order": words(LONGEST_ORDER)}), MOST_GUESSES)
            meaning = f"true to see these orders tried out before you commit to any. Trials left: {self._trials_left}."
            fields["try_first"] = Field({"type": "boolean"}, "true or false", meaning)
            meaning = "for a trial, the orders and votes that you expect of other players. All other units hold."
            fields["guesses"] = Field(guesses, [{"power": others[0], "order": "..."}], meaning)
        return fields

    def read(self, answer: Mapping[str, Any]) -> Reading[Order | Vote]:
        given = shaped(answer, _Answer, ["orders", "adjustments", "votes"])
        orders = given.orders.values() if isinstance(given.orders, dict) else given.orders
        for_units = [text for text in (*orders, *given.adjustments) if text]
        texts = [*for_units, *filter(None, given.votes)]
        if given.try_first and self._trials_left:
            return Reading([], trial=self._try_out(texts, given.guesses))
        standing, problems = judged(self._view.game(), self._view.power, texts)
        missing = self._missing(standing)
        # A bad order leaves its unit with none, which is one mistake and not two.
        left_out = max(0, len(missing) - sum(index < len(for_units) for index in problems))
        return Reading(standing, [*problems.values(), *missing], len(texts) + left_out, len(problems) + left_out)

    def _missing(self, standing: Sequence[Order | Vote]) -> list[str]:
        """Name each order that is due and has not been given. A build need not be made."""
        view = self._view
        orders = [order for order in standing if not isinstance(order, Vote)]
        ordered = {subject(view.position, order.at) for order in orders}
        missing = [f"{unit} has no legal order" for unit in self._menu.orders if unit not in ordered]
        if self._menu.adjustments:
            short = disbands_owed(view.situation, view.power) - sum(isinstance(order, Disband) for order in orders)
            missing += ["one more unit must be disbanded"] * short
        return missing

    def _try_out(self, own: list[str], guesses: Sequence[_Guess]) -> list[str]:
        view = self._view
        texts = {view.power: own}
        for guess in guesses[:MOST_GUESSES]:
            try:
                texts.setdefault(view.situation.variant.player(guess.power), []).append(guess.order)
            except RaspadError:
                raise Unreadable(f"among its guesses, {quoted(guess.power, LONGEST_ORDER)} is not a player") from None
        results = trial_results(view, texts)
        self._trials_left -= 1
        return [*results, f"Trials left: {self._trials_left}." if self._trials_left else "Your next answer is final."]
