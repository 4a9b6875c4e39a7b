"""What a game's players may do. The GM may do the same for any power, and the log then says so."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

from raspad import ReadBack
from raspad.advice.briefing import Briefing
from raspad.advice.questions import Question
from raspad.game.orders.sheet import Sheet
from raspad.hosting.bots import suggestions
from raspad.hosting.face import ending_votes
from raspad.hosting.face.visit import Visit, as_visitor, on_game
from raspad.hosting.game import absence, log, order_edits, orders, seats
from raspad.hosting.game.clock import breaks
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor
from raspad.hosting.host import Host
from raspad.hosting.lobby import handovers, offers, programs
from raspad.hosting.press import groups, mailboxes, messages, promises, proposals


class SuggestionJob(NamedTuple):
    """A bot's plan that a seat may ask for."""

    power: str
    start: Callable[[], Future[str]]  # call it once the visit is over; the result is for `OrdersVisit.suggestion`


class MemberVisit(Visit):
    """A game as a player or the GM may use it. Anyone else is refused."""

    def __init__(self, host: Host, hosted: HostedGame, visitor: Visitor) -> None:
        seats.require_member(visitor)
        super().__init__(host, hosted, visitor)

    send_press = as_visitor(messages.send)
    answer_proposal = as_visitor(messages.answer)
    read_back_proposal = on_game(proposals.read_back)
    group_with = as_visitor(groups.group_with)
    ask_for_break = as_visitor(breaks.ask)
    mark_log_seen = as_visitor(log.mark_seen)
    endings = as_visitor(ending_votes.describe)
    vote_on_ending = as_visitor(ending_votes.vote)
    propose_ending = as_visitor(ending_votes.propose)
    come_back = as_visitor(absence.come_back)
    ask_for_substitute = as_visitor(offers.ask_for_substitute)
    keep_seat = as_visitor(offers.keep_seat)
    resign = as_visitor(handovers.resign)
    declare_program = as_visitor(programs.declare)

    def mark_press_read(self, seen: int, conversation: str | None = None) -> None:
        mailboxes.mark_read(self._hosted, self.visitor.mailbox, seen, conversation)

    def controlled_power(self, name: str) -> str:
        """Give the id of the power with this name, and refuse a visitor who does not control it."""
        power = self.variant.player(name)
        seats.require_control(self.visitor, power)
        return power

    def set_ready(self, power: str, phase: str, ready: bool) -> None:
        orders.set_ready(self._hosted, self.controlled_power(power), phase, ready, by_gm=self.visitor.is_gm)

    def suggestion_job(self, power: str, phase: str) -> SuggestionJob:
        """Prepare to ask a bot for this power's orders, if the game allows it."""
        power = self.controlled_power(power)
        view = suggestions.view_to_advise(self._hosted, power, phase, by_gm=self.visitor.is_gm)
        return SuggestionJob(power, partial(self._host.scheduler.ask, self.id, view, suggestions.ADVISER))


class OwnOrders(NamedTuple):
    """What a power has sent for this phase."""

    text: str
    ready: bool
    read_back: ReadBack


class OrdersVisit(MemberVisit):
    """One power's unjudged orders and votes. Get it from `Caller.orders_of`, which logs the GM's look."""

    def __init__(self, host: Host, hosted: HostedGame, visitor: Visitor, power: str) -> None:
        super().__init__(host, hosted, visitor)
        self.power = self.controlled_power(power)

    def on_file(self) -> OwnOrders:
        sent = self._hosted.orders().get(self.power)
        read_back = orders.as_seen_by(self._hosted, self.power).on_file(self.power)
        return OwnOrders(sent.text if sent else "", sent is not None and sent.ready, read_back)

    def submit(
        self, phase: str, text: str, *, replaces: str | None = None, amend: bool = False, ready: bool | None = None
    ) -> orders.OrdersReceipt:
        """Replace or amend the power's orders. Blank text withdraws them."""
        by_gm = self.visitor.is_gm
        return orders.submit(
            self._hosted, self.power, phase, text, replaces=replaces, amend=amend, by_gm=by_gm, ready=ready
        )

    def sheet(self) -> Sheet:
        return Sheet.on_file(orders.as_seen_by(self._hosted, self.power), self.power)

    def questions(self) -> dict[str, Question]:
        """Give the open questions, by the id that an `Answer` or a `Confirm` names."""
        sheet = self.sheet()
        return {sheet.id_of(line): Question.about(line, sheet.sit.position) for line in sheet.questions}

    def edit_sheet(self, edits: Sequence[order_edits.NamedEdit]) -> order_edits.EditsReceipt:
        """Make edits, such as an `Answer` to a question. One that comes again is made once."""
        return order_edits.edit(self._hosted, self.power, edits, by_gm=self.visitor.is_gm)

    def unkept_promises(self, sheet: Sheet) -> list[str]:
        """Warn of the seat's deals that these orders break. Deals are private press, so the GM gets no warning."""
        return [] if self.visitor.is_gm else promises.unkept(self._hosted, sheet)

    def briefing(self) -> Briefing:
        return orders.recent_as_seen_by(self._hosted, self.power).briefing(self.power)

    def suggestion(self, plan: str) -> suggestions.Suggestion:
        """Lay a bot's plan over the saved orders. Nothing is saved."""
        return suggestions.draft(orders.as_seen_by(self._hosted, self.power), self.power, plan)
