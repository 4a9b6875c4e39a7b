"""Opens a game for whoever is asking, and charges the rate limit. Every route reaches its game through here."""

from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from raspad.hosting.game import seats
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor, hashed
from raspad.hosting.host import Host
from raspad.hosting.refusals import WrongLinkError
from raspad.web.rate_limit import HEAVY, LIGHT, RateLimit

_bearer = HTTPBearer(auto_error=False, description="The part of a private link after the #")


class Access:
    def __init__(self, request: Request, secret: str | None) -> None:
        self._host: Host = request.app.state.host
        self._limit: RateLimit = request.app.state.limit
        self.secret = secret
        self._arrived = self._host.now()
        self.is_gm = False  # known once a game is opened
        self.address = request.client.host if request.client else ""
        self.payer = self.address
        self.is_invitee = False  # known once a game is opened
        self._is_charged = True

    def charge(self, cost: int = LIGHT) -> None:
        if self._is_charged:
            self._limit.charge(self.payer, cost, is_shared=self.payer == self.address or self.is_invitee)

    def _charge_guess(self) -> None:
        """Wrong links have a small allowance of their own, so that they lock nobody else at the address out."""
        if self._is_charged:
            self._limit.charge(f"guesses from {self.address}", HEAVY)

    def stop_charging(self) -> None:
        """The request has paid, however often it opens its game again."""
        self._is_charged = False

    def _trust_link(self) -> None:
        """The address pays until the link proves good, or each made-up link would have an allowance."""
        if self.secret is not None:
            self.payer = hashed(self.secret)

    def charge_known_link(self) -> None:
        """For a link that is known to be good without opening its game."""
        self._trust_link()
        self.charge()

    def admin(self) -> Host:
        if not self._host.is_admin(self.secret):
            self._charge_guess()
            raise WrongLinkError("this needs the admin link; `raspad admin-link` prints a new one")
        self._trust_link()
        self.charge()
        return self._host

    def require_gm_or_admin(self, game_id: str) -> Host:
        """It does not load the game, so it serves for a damaged one."""
        if self._host.is_admin(self.secret):
            return self.admin()
        with self.gm(game_id, write=False):
            return self._host

    @contextmanager
    def waiting(self, game_id: str) -> Iterator[None]:
        """Until this request is done, no deadline that it came before is acted on."""
        with self._host.arrivals.waiting(game_id, self._arrived):
            yield

    @contextmanager
    def anyone(self, game_id: str, *, write: bool = False, cost: int = LIGHT) -> Iterator[tuple[HostedGame, Visitor]]:
        transaction = self._host.writing(game_id, self._arrived) if write else self._host.reading(game_id)
        visitor = None
        try:
            with transaction as hosted:
                visitor = seats.identify(hosted, self.secret)
                self.is_gm = visitor.is_gm
                self.is_invitee = visitor.invitation is not None
                self._trust_link()
                self.charge(cost)
                yield hosted, visitor
        finally:
            if visitor is None:  # guessing at games or links counts too
                self._charge_guess()

    @contextmanager
    def member(self, game_id: str, *, write: bool = True, cost: int = LIGHT) -> Iterator[tuple[HostedGame, Visitor]]:
        """A player, or the GM."""
        with self.anyone(game_id, write=write, cost=cost) as (hosted, visitor):
            seats.require_member(visitor)
            yield hosted, visitor

    @contextmanager
    def seat(
        self, game_id: str, power_name: str, *, write: bool = True, cost: int = LIGHT
    ) -> Iterator[tuple[HostedGame, str]]:
        """That power's player, or the GM. It gives the power's id."""
        with self.member(game_id, write=write, cost=cost) as (hosted, visitor):
            power = hosted.variant.player(power_name)
            seats.require_control(visitor, power)
            yield hosted, power

    @contextmanager
    def gm(self, game_id: str, *, write: bool = True) -> Iterator[HostedGame]:
        with self.anyone(game_id, write=write, cost=HEAVY) as (hosted, visitor):
            seats.require_gm(visitor)
            yield hosted

    def wait_for_bots(self, game_id: str) -> None:
        """For the GM, before a command that judges."""
        with self.anyone(game_id) as (_, visitor):
            seats.require_gm(visitor)
        self._host.wait_for_bots(game_id)

    @contextmanager
    def rehearsal(self, game_id: str) -> Iterator[HostedGame]:
        """For the GM. Nothing that is done in it is kept."""
        with self.gm(game_id, write=False):
            pass
        with self._host.rehearsing(game_id) as hosted:
            yield hosted


async def access_of(request: Request) -> Access:
    """For a request that is answered before it reaches a route."""
    given = await _bearer(request)
    return Access(request, given.credentials if given else None)


async def _access(
    request: Request, given: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
) -> AsyncIterator[Access]:
    """This runs on the event loop, so a request is timed before it waits for a thread."""
    access = Access(request, given.credentials if given else None)
    if request.method == "PUT" and "power" in request.path_params:  # orders, or a ready mark
        with access.waiting(request.path_params["id"]):
            yield access
    else:
        yield access


Asker = Annotated[Access, Depends(_access)]
