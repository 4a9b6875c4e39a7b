"""The question of what a seat says in a round of talk: the form of its answer, and how that is read."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import msgspec

from raspad.bots.deals import Answer, Exchange, Offer, Proposal
from raspad.bots.language.answers import Field, Unreadable, list_of, one_of, record, shaped, words
from raspad.bots.language.checking import LONGEST_ORDER, judged
from raspad.bots.language.conversation import Reading
from raspad.bots.language.talk_text import terms
from raspad.bots.messages import LONGEST_MESSAGE, Message
from raspad.bots.protocol import View
from raspad.bots.quoting import quoted
from raspad.model.errors import RaspadError
from raspad.model.frozen import EMPTY
from raspad.notation.names import NameReader
from raspad.textfile import storable

Said = Message | Offer | Answer

EVERYONE = "everyone"
MOST_MESSAGES = 10  # in one round
MOST_PROPOSALS = 3
MOST_TERMS = 6  # in each list of a proposal
LONGEST_TEXT = 1_000  # characters that a message is asked to keep to


class _Message(msgspec.Struct):
    to: list[str] | str
    text: str


class _Proposal(msgspec.Struct):
    to: str
    my_orders: list[str] | None = None
    your_orders: list[str] | None = None
    empty: list[str] | None = None
    against: str | None = None


class _Decision(msgspec.Struct):
    accept: bool
    reason: str | None = None


class _Answer(msgspec.Struct):
    answers: dict[str, _Decision] = {}
    messages: list[_Message] = []
    proposals: list[_Proposal] = []


class TalkQuestion:
    purpose = "talk"
    orders_due = 0
    sections: Mapping[str, str] = EMPTY

    def __init__(self, view: View) -> None:
        self._view = view
        self._waiting = {str(number): each for number, each in enumerate(view.unanswered, 1)}
        senders = [each.sender for each in view.unanswered]
        self.partners = list(dict.fromkeys([*view.talkers, *view.listeners, *senders]))

    def fields(self) -> dict[str, Field]:
        fields = {"answers": self._answers_field()} if self._waiting else {}
        fields["messages"] = self._messages_field()
        if self._view.listeners:
            fields["proposals"] = self._proposals_field()
        return fields

    def _answers_field(self) -> Field:
        decision = record({"accept": {"type": "boolean"}, "reason": words(LONGEST_TEXT)})
        rows = [f"  {number}, from {each.sender}: {terms(self._view, each)}" for number, each in self._waiting.items()]
        return Field(
            record(dict.fromkeys(self._waiting, decision)),
            {number: {"accept": "true or false", "reason": "..."} for number in self._waiting},
            "\n".join(["your answer to each of these proposals. Its sender sees your reason.", *rows]),
        )

    def _messages_field(self) -> Field:
        to = {"anyOf": [list_of(one_of(self.partners), len(self.partners), 1), one_of([EVERYONE])]}
        return Field(
            list_of(record({"to": to, "text": words(LONGEST_TEXT)}), MOST_MESSAGES),
            [{"to": ["..."], "text": "..."}],
            f"at most {MOST_MESSAGES}, each of at most {LONGEST_TEXT:,} characters. A message is seen only by those "
            f'in "to", which is one or more of {", ".join(self.partners)}. With "to": "{EVERYONE}" it is public.',
        )

    def _proposals_field(self) -> Field:
        view, texts = self._view, list_of(words(LONGEST_ORDER), MOST_TERMS)
        foes = [power for power in view.situation.survivors() if power != view.power]
        against = {"type": ["string", "null"], "enum": [*foes, None]}
        lists = dict.fromkeys(["my_orders", "your_orders", "empty"], texts)
        return Field(
            list_of(record({"to": one_of(view.listeners), **lists, "against": against}), MOST_PROPOSALS),
            [{"to": "...", "my_orders": [], "your_orders": [], "empty": [], "against": None}],
            f"at most {MOST_PROPOSALS}, each to one of {', '.join(view.listeners)}. Each has at least one term: whole "
            "orders or votes for you or for them, provinces to keep empty, or a third power to be against.",
        )

    def read(self, answer: Mapping[str, Any]) -> Reading[Said]:
        given = shaped(answer, _Answer, ["messages", "answers", "proposals"])
        if len(given.messages) > MOST_MESSAGES or len(given.proposals) > MOST_PROPOSALS:
            raise Unreadable(f"it may have at most {MOST_MESSAGES} messages and {MOST_PROPOSALS} proposals")
        parts: dict[str, Callable[[], Said]] = {}
        for label, exchange in self._waiting.items():
            parts[f"answer {label}"] = partial(_answer, exchange, given.answers.get(label))
        for number, message in enumerate(given.messages, 1):
            if storable(message.text).strip():
                parts[f"message {number}"] = partial(self._message, message)
        for number, proposal in enumerate(given.proposals, 1):
            parts[f"proposal {number}"] = partial(self._offer, proposal)
        said, problems = [], []
        for name, read_part in parts.items():
            try:
                said.append(read_part())
            except RaspadError as error:
                problems.append(f"{name}: {error}")
        return Reading(said, problems)

    def _message(self, message: _Message) -> Message:
        """Read a message. It is public only if it says so, since a slip must not publish a secret."""
        names = [message.to] if isinstance(message.to, str) else message.to
        if [name.casefold() for name in names] == [EVERYONE]:
            return Message([], _text(message.text))
        to = [power for power in dict.fromkeys(map(self._player, names)) if power != self._view.power]
        if not to:
            raise RaspadError(f'"to" must name another player, or be "{EVERYONE}"')
        return Message(to, _text(message.text))

    def _offer(self, given: _Proposal) -> Offer:
        view = self._view
        to = self._player(given.to)
        if to not in view.listeners:
            raise RaspadError(f"you cannot make a proposal to {to} in this round")
        orders = {}
        for power, texts in ((view.power, given.my_orders), (to, given.your_orders)):
            standing, problems = judged(view.game(), power, texts or ())
            if problems:
                raise RaspadError(f"for {power}, {problems[min(problems)]}")
            if standing:
                orders[power] = standing
        empty = dict.fromkeys(map(self._province, given.empty or ()))
        against = self._player(given.against) if given.against else None
        if against and (against in (view.power, to) or against not in view.situation.survivors()):
            raise RaspadError('"against" must be a third power that is still in the game')
        if not (orders or empty or against):
            raise RaspadError("it has no terms")
        return Offer(to, Proposal(orders, empty, against))

    def _player(self, name: str) -> str:
        return self._view.situation.variant.player(name)

    def _province(self, name: str) -> str:
        try:
            return NameReader(self._view.situation.variant, name[:LONGEST_ORDER]).province()
        except RaspadError:
            raise RaspadError(f"{quoted(name, LONGEST_ORDER)} is not a province") from None


def _answer(exchange: Exchange, decision: _Decision | None) -> Answer:
    if decision is None:
        raise RaspadError("it is missing")
    return Answer(exchange, decision.accept, _text(decision.reason or ""))


def _text(text: str) -> str:
    if len(text) > LONGEST_MESSAGE:
        raise RaspadError(f"it is longer than {LONGEST_TEXT:,} characters")
    return storable(text).strip()
