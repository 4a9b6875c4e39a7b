"""Opens a game for whoever is asking, in the role that their link or account allows. A shell has no other way in."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from enum import Enum, auto

from raspad.advice.story import Happening, own_votes_and_choices
from raspad.hosting.face.gm import GmCommands, GmVisit, ManagerVisit
from raspad.hosting.face.member import MemberVisit, OrdersVisit
from raspad.hosting.face.server import Admin
from raspad.hosting.face.visit import JudgedPhase, Visit
from raspad.hosting.game import gm_access, seats, typed_messages, unseen
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import GM, Visitor
from raspad.hosting.host import Host
from raspad.hosting.lobby import accounts, create
from raspad.hosting.lobby.create import GameRequest, NewVenue
from raspad.hosting.refusals import ForbiddenError, WrongLinkError
from raspad.hosting.server import receipts
from raspad.hosting.turns import forecasts, judging
from raspad.hosting.turns.forecasts import Forecast


class _Role(Enum):
    """Whom a way into a game is for."""

    ANYONE = auto()
    MEMBER = auto()
    GM = auto()


class _LookNotLoggedError(Exception):
    """Leaves a transaction that the GM opened, so that the look at the orders can be logged first."""


class Caller:
    """Whoever sent one request, with the secret of their link if they showed one.

    Each `with` block is one transaction. It is timed from when the caller was made.
    """

    def __init__(self, host: Host, secret: str | None) -> None:
        self.host = host
        self.secret = secret
        self._arrived = host.now()

    @staticmethod
    def of_account(host: Host, account: str, arrived: float | None = None) -> "AccountCaller":
        """Make the caller for a Discord account. `arrived` is when it typed the message, if it is read later."""
        return AccountCaller(host, account, arrived)

    def _identify(self, hosted: HostedGame, role: _Role) -> Visitor:
        """Find who is asking. A link has one role, whichever is wanted."""
        return seats.identify(hosted, self.secret)

    def on_admitted(self, visitor: Visitor) -> None:
        """Let a shell act, or refuse, once it is known who is asking. The admin counts as a spectator."""

    def on_unknown_link(self) -> None:
        """Let a shell act when the game or the link was not found."""

    @contextmanager
    def _open(self, game_id: str, role: _Role, *, write: bool) -> Iterator[tuple[HostedGame, Visitor]]:
        transaction = self.host.writing(game_id, self._arrived) if write else self.host.reading(game_id)
        visitor = None
        try:
            with transaction as hosted:
                visitor = self._identify(hosted, role)
                self.on_admitted(visitor)
                yield hosted, visitor
        finally:
            if visitor is None:
                self.on_unknown_link()

    def holding_deadlines(self, game_id: str | None) -> AbstractContextManager[None]:
        """Keep any deadline that this request came before from being acted on, for the length of the block.

        With None it holds every game's, for a request whose game is not yet known.
        """
        return self.host.arrivals.waiting(game_id, self._arrived)

    @contextmanager
    def visit(self, game_id: str, *, write: bool = False) -> Iterator[Visit]:
        with self._open(game_id, _Role.ANYONE, write=write) as (hosted, visitor):
            yield Visit(self.host, hosted, visitor)

    # For a player, or the GM

    @contextmanager
    def as_member(self, game_id: str, *, write: bool = True) -> Iterator[MemberVisit]:
        with self._open(game_id, _Role.MEMBER, write=write) as (hosted, visitor):
            yield MemberVisit(self.host, hosted, visitor)

    @contextmanager
    def orders_of(self, game_id: str, power: str, *, write: bool = True) -> Iterator[OrdersVisit]:
        """Open a power's unjudged orders.

        The GM's look is logged first, in a transaction of its own, because a refusal can tell a secret too.
        """
        with suppress(_LookNotLoggedError), self._open_orders(game_id, power, write, is_logged=False) as orders:
            yield orders
            return
        with receipts.recording(None), self._open_as_gm(game_id) as hosted:
            gm_access.log_look_at_orders(hosted, hosted.variant.player(power))
        with self._open_orders(game_id, power, write, is_logged=True) as orders:
            yield orders

    @contextmanager
    def _open_orders(self, game_id: str, power: str, write: bool, *, is_logged: bool) -> Iterator[OrdersVisit]:
        with self._open(game_id, _Role.MEMBER, write=write) as (hosted, visitor):
            power = MemberVisit(self.host, hosted, visitor).controlled_power(power)
            if write:  # this refusal depends on no order, so it is no look
                hosted.require_started()
            if visitor.is_gm and not is_logged:
                raise _LookNotLoggedError
            if write:
                typed_messages.require_sent_in_this_phase(hosted, self._arrived, self.host.now())
            yield OrdersVisit(self.host, hosted, visitor, power)

    def past_votes(self, game_id: str, power: str, phase: str) -> list[Happening]:
        """Tell what became of a power's votes and ranked choices in a judged phase. The GM's look is logged."""
        with self._open(game_id, _Role.MEMBER, write=False) as (hosted, visitor):
            power = MemberVisit(self.host, hosted, visitor).controlled_power(power)
            step = hosted.judged_phase(phase)
        if visitor.is_gm:
            with self._open_as_gm(game_id) as hosted:
                gm_access.log_look_at_past_votes(hosted, power)
        published = step.published()
        return own_votes_and_choices(power, published.report, published.votes, published.choices)

    # For the GM

    @contextmanager
    def _open_as_gm(self, game_id: str) -> Iterator[HostedGame]:
        with self._open(game_id, _Role.GM, write=True) as (hosted, visitor):
            seats.require_gm(visitor)
            yield hosted

    def _require_gm(self, game_id: str) -> Visitor:
        with self._open(game_id, _Role.GM, write=False) as (_, visitor):
            seats.require_gm(visitor)
            return visitor

    @contextmanager
    def as_gm(self, game_id: str, *, write: bool = True) -> Iterator[GmVisit]:
        with self._open(game_id, _Role.GM, write=write) as (hosted, visitor):
            yield GmVisit(self.host, hosted, visitor)

    def judge(self, game_id: str, phase: str, note: str = "") -> None:
        """Wait for the bots, and judge the phase now."""
        self._require_gm(game_id)
        self.host.wait_for_bots(game_id)
        with self._open_as_gm(game_id) as hosted:
            hosted.require_phase(phase)
            judging.judge(hosted, by_gm=True, note=note)

    def preview(self, game_id: str) -> JudgedPhase:
        """Wait for the bots, and show what judging now would bring. The look is logged."""
        self._require_gm(game_id)
        self.host.wait_for_bots(game_id)
        with self._open_as_gm(game_id) as hosted:
            judged = judging.preview(hosted)
        return JudgedPhase(hosted.situation, hosted.summary.start, judged.report, (), judged.border_doubts())

    def forecast(self, game_id: str, command: Callable[[GmCommands], str | None]) -> Forecast:
        """Say what a command would cause, by doing it and taking it back. `command` may return a note."""
        visitor = self._require_gm(game_id)
        with self.host.rehearsing(game_id) as hosted:
            return forecasts.of_command(hosted, lambda: command(GmCommands(self.host, hosted, visitor)))

    def forecast_judging(self, game_id: str, phase: str) -> Forecast:
        """Say whom a judging would go ahead without. Its result is a secret, so it is not worked out."""
        self._require_gm(game_id)
        with self.host.rehearsing(game_id) as hosted:
            hosted.require_phase(phase)
            unseen.require_seen(hosted)
            return forecasts.of_command(hosted, lambda: None, judges=True)

    # For the GM, or the server's admin. None of these loads the game first, so they serve for a damaged one.

    def require_manager(self, game_id: str) -> None:
        if self.host.is_admin(self.secret):
            self.on_admitted(Visitor())
        else:
            self._require_gm(game_id)

    @contextmanager
    def as_manager(self, game_id: str, *, write: bool = True) -> Iterator[ManagerVisit]:
        self.require_manager(game_id)
        with self.host.writing(game_id) if write else self.host.reading(game_id) as hosted:
            yield ManagerVisit(self.host, hosted, Visitor())

    def delete(self, game_id: str) -> None:
        self.require_manager(game_id)
        self.host.delete(game_id)

    # For the admin

    def as_admin(self) -> Admin:
        if self.secret is None or not self.host.is_admin(self.secret):
            self.on_unknown_link()
            raise WrongLinkError("this needs the admin link; `raspad admin-link` prints a new one")
        self.on_admitted(Visitor())
        return Admin(self.host, self.secret)


class AccountCaller(Caller):
    """A person on Discord. One account may be both a game's GM and a player.

    It is the GM only where the GM is asked for, so a GM who plays never reaches another's orders by mistake.
    """

    def __init__(self, host: Host, account: str, arrived: float | None, *, is_always_gm: bool = False) -> None:
        super().__init__(host, secret=None)
        self.account = account
        self._is_always_gm = is_always_gm
        if arrived is not None:
            self._arrived = min(arrived, self._arrived)  # Discord's clock may be ahead of this one

    def acting_as_gm(self) -> "AccountCaller":
        """Give a caller that opens games just as the GM's link does, and refuses any other account."""
        return AccountCaller(self.host, self.account, self._arrived, is_always_gm=True)

    def _identify(self, hosted: HostedGame, role: _Role) -> Visitor:
        if role == _Role.GM or self._is_always_gm:
            if hosted.repository.accounts.at(hosted.id, hosted.record.gm_hash) != self.account:
                raise ForbiddenError("only this game's GM can do that")
            return Visitor(GM)
        visitor = seats.player_with(hosted, self.account)
        if role == _Role.ANYONE or visitor.is_player:
            return visitor
        if visitor.joiner is not None:
            raise ForbiddenError("the game has not started, so you have no seat yet")
        farewell = hosted.repository.seats.farewell_to_account(hosted.id, self.account)
        raise ForbiddenError(farewell or "you do not play in this game")

    def add_game(self, wanted: GameRequest, server: int, home: int, *, private_orders: bool = False) -> str:
        """Host a game on a Discord server, with this account as its GM. Returns the game's id."""
        return create.add(self.host, replace(wanted, venue=NewVenue(self.account, server, home, private_orders))).id

    # Getting a seat. These need no invitation, so the shell must check that the account is on the game's server.

    def join(self, game_id: str, name: str, wishes: Sequence[str] = ()) -> None:
        """Join the lobby, or change the wishes that were given on joining."""
        with self._open(game_id, _Role.ANYONE, write=True) as (hosted, _):
            accounts.join(hosted, self.account, name, wishes)

    def seats_on_offer(self, game_id: str) -> list[str]:
        with self._open(game_id, _Role.ANYONE, write=False) as (hosted, _):
            return accounts.seats_on_offer(hosted)

    def take_seat(self, game_id: str, name: str, power: str | None = None) -> str:
        """Take this power's seat, or the first that is on offer. Returns the seat."""
        with self._open(game_id, _Role.ANYONE, write=True) as (hosted, _):
            return accounts.take_seat(hosted, self.account, name, power)

    def attach(self, game_id: str, secret: str) -> Visitor:
        """Attach this account to the seat of a link to the web pages. Returns whose link it is."""
        with self._open(game_id, _Role.ANYONE, write=True) as (hosted, _):
            return accounts.attach(hosted, self.account, secret)
