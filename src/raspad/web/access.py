"""Makes a `Caller` of each request, and charges it to the rate limit."""

from collections.abc import AsyncIterator
from typing import Annotated, Self

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from raspad.hosting import Caller, Visitor, hashed
from raspad.web.rate_limit import HEAVY, LIGHT, RateLimit

_bearer = HTTPBearer(auto_error=False, description="The part of a private link after the #")


class Access(Caller):
    """The sender of one HTTP request. It pays once for its game, however often it opens it."""

    def __init__(self, request: Request, secret: str | None) -> None:
        super().__init__(request.app.state.host, secret)
        self._limit: RateLimit = request.app.state.limit
        self.address = request.client.host if request.client else ""
        self.payer = self.address  # until the link proves good, or each made-up link would have an allowance
        self.is_invitee = False  # known once a game is opened
        self._cost = LIGHT
        self._has_paid = False
        self._receive = request.receive

    @property
    def is_shared(self) -> bool:
        """Whether many people may share the payer, as they do an address or an invitation."""
        return self.payer == self.address or self.is_invitee

    async def until_gone(self) -> None:
        """Wait until the sender hangs up. This discards the request's body."""
        while (await self._receive())["type"] != "http.disconnect":
            pass

    def paying(self, cost: int) -> Self:
        """Set what opening the game will cost."""
        self._cost = cost
        return self

    def charge(self, cost: int = LIGHT) -> None:
        """Charge for work that opens no game."""
        self._limit.charge(self.payer, cost, is_shared=self.is_shared)

    def charge_known_link(self) -> None:
        """Charge the request to its link, which is known to be good."""
        if self.secret is not None:
            self.payer = hashed(self.secret)
        if not self._has_paid:
            self.charge(self._cost)
            self._has_paid = True

    def on_admitted(self, visitor: Visitor) -> None:
        self.is_invitee = visitor.invitation is not None
        self.charge_known_link()

    def on_unknown_link(self) -> None:
        """Charge a guess. Guesses have an allowance of their own, so that they lock nobody else at the address out."""
        if not self._has_paid:
            self._limit.charge(f"guesses from {self.address}", HEAVY)


async def access_of(request: Request) -> Access:
    """Make the `Access` of a request that is answered before it reaches a route."""
    given = await _bearer(request)
    return Access(request, given.credentials if given else None)


async def _access(
    request: Request, given: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
) -> AsyncIterator[Access]:
    """Make a route's `Access`. This runs on the event loop, so a request is timed before it waits for a thread."""
    access = Access(request, given.credentials if given else None)
    if request.method == "PUT" and "power" in request.path_params:  # orders, or a ready mark
        with access.holding_deadlines(request.path_params["id"]):
            yield access
    else:
        yield access


Asker = Annotated[Access, Depends(_access)]


async def _gm_access(asker: Asker) -> Access:
    return asker.paying(HEAVY)


GmAsker = Annotated[Access, Depends(_gm_access)]  # for the GM's routes, which all cost the same
