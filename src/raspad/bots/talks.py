"""Checks what a bot says in a round of talk, so that nothing malformed reaches another seat."""

from collections.abc import Iterable
from itertools import islice
from typing import Any, NamedTuple

from raspad.bots.deals import Answer, Offer, Proposal
from raspad.bots.messages import LONGEST_MESSAGE, MOST_SAID, Message, SentMessage
from raspad.bots.protocol import View
from raspad.model.errors import RaspadError
from raspad.model.orders import Order
from raspad.model.vote import Vote
from raspad.notation.names import NameReader
from raspad.notation.values import take_value
from raspad.textfile import storable

MOST_ITEMS = 100  # in any list that a bot returns
LONGEST_COMPLAINT = 300


class CheckedTalk(NamedTuple):
    """What a bot said, with ids for all names. Each thing that cannot be delivered is one of the `errors`."""

    messages: list[SentMessage]
    offers: list[Offer]
    answers: list[Answer]
    errors: list[RaspadError]


def checked(view: View, said: Any) -> CheckedTalk:
    """Check what `talk` returned for this view: None, one value or several."""
    talk = CheckedTalk([], [], [], [])
    waiting = view.unanswered
    if not isinstance(said, Iterable) or isinstance(said, Message | Offer | Answer | str):
        said = [] if said is None else [said]
    most = MOST_ITEMS + len(waiting)  # a generator may never end
    for count, item in enumerate(islice(said, most + 1), 1):
        try:
            if count > most:
                raise RaspadError(f"only the first {most} things that `talk` returned were read")
            if isinstance(item, Message | Offer) and len(talk.messages) + len(talk.offers) == MOST_SAID:
                raise RaspadError(f"a round has room for {MOST_SAID} messages and offers from each power")
            match item:
                case Message():
                    talk.messages.append(_message(view, item))
                case Offer():
                    talk.offers.append(_offer(view, item))
                case Answer(exchange, yes, reason):
                    if exchange not in waiting:
                        raise RaspadError("it answers a proposal that is not in `view.unanswered`")
                    if yes not in (True, False):
                        raise RaspadError(f"an answer is True or False, not {yes!r:.40}")
                    talk.answers.append(Answer(waiting[waiting.index(exchange)], bool(yes), _text(reason)))
                    waiting.remove(exchange)
                case _:
                    raise RaspadError(f"{item!r:.80} is not a Message, an Offer or an Answer")
        except Exception as error:  # a value of the wrong shape can fail in any way
            why = storable(str(error)[:LONGEST_COMPLAINT])
            talk.errors.append(RaspadError(f"some of {view.power}'s talk was not delivered: {why}"))
    return talk


def _message(view: View, message: Message) -> SentMessage:
    variant = view.situation.variant
    named = {variant.player(name) for name in _items(message.to, "a message's `to`")}
    if named == {view.power}:  # with its sender left out, it would be public
        raise RaspadError("a message cannot be to its sender alone; notes belong in `view.journal`")
    text = _text(message.text)
    if not text.strip():
        raise RaspadError("a message has no text")
    to = tuple(power for power in variant.players if power in named and power != view.power)
    return SentMessage(view.position.phase, view.power, to, text, view.round)


def _offer(view: View, offer: Offer) -> Offer:
    variant, proposal = view.situation.variant, offer.proposal
    to = variant.player(offer.to)
    if to not in view.listeners:
        raise RaspadError(f"it makes an offer to {to}, who is not in `view.listeners`")
    if not isinstance(proposal, Proposal):
        raise RaspadError(f"an offer holds a Proposal, not {proposal!r:.40}")
    orders: dict[str, list[Order | Vote]] = {}
    for name, part in proposal.orders.items():
        if (power := variant.player(name)) in (view.power, to):
            orders.setdefault(power, []).extend(_order(view, power, each) for each in _items(part, "a power's orders"))
    empty = [NameReader(variant, str(name)).province() for name in _items(proposal.empty, "`empty`")]
    against = None if proposal.against is None else variant.player(proposal.against)
    return Offer(to, Proposal(orders, empty, against))


def _order(view: View, power: str, value: Any) -> Order | Vote:
    """Give an order or a vote the ids of its places. Whether it is legal is for the other party to judge."""
    if not isinstance(value.order if isinstance(value, Vote) else value, Order):
        raise RaspadError(f"a proposal holds orders and votes as values, such as Move('Par', 'Bur'), not {value!r:.40}")
    line = take_value(1, value, power, view.situation.variant, view.position, lambda power, order, points, later: order)
    if line.order is None:
        raise RaspadError(f"a proposal has an order that cannot be read: {line.fault}")
    return Vote(line.points, line.order) if line.points else line.order


def _items(values: Any, what: str) -> list[Any]:
    if isinstance(values, str):
        return [values]
    if not isinstance(values, Iterable):
        raise RaspadError(f"{what} must be a list, not {values!r:.40}")
    items = list(islice(values, MOST_ITEMS + 1))
    if len(items) > MOST_ITEMS:
        raise RaspadError(f"{what} may have at most {MOST_ITEMS} entries")
    return items


def _text(text: object) -> str:
    if not isinstance(text, str):
        raise RaspadError(f"words must be a string, not {text!r:.40}")
    if len(text) > LONGEST_MESSAGE:
        raise RaspadError(f"a message may have {LONGEST_MESSAGE:,} characters, and this has {len(text):,}")
    return storable(str(text))
