"""Who is asking, and what that allows. Every route reaches its game through here."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from raspad.web.errors import RefusedError
from raspad.web.guards import RateLimit
from raspad.web.host import Host
from raspad.web.links import Who, hashed
from raspad.web.table import Table

HEAVY = 6  # what a request that draws or judges costs against the rate limit
_bearer = HTTPBearer(auto_error=False, description="The part of a private link after the #")


class Access:
    def __init__(self, request: Request, secret: str | None) -> None:
        self.host: Host = request.app.state.host
        self._limit: RateLimit = request.app.state.limit
        self._address = request.client.host if request.client else ""
        self._secret = secret

    def charge(self, cost: float = 1, *, known: bool = False) -> None:
        self._limit.charge(hashed(self._secret or "") if known else self._address, cost)

    def admin(self) -> Host:
        known = self.host.is_admin(self._secret)
        self.charge(known=known)
        if not known:
            raise RefusedError(401, "this needs the admin link, which the server prints each time it starts")
        return self.host

    @contextmanager
    def _open(self, id_: str, write: bool, cost: float) -> Iterator[tuple[Table, Who]]:
        who = None
        try:
            with (self.host.writing if write else self.host.reading)(id_) as table:
                who = table.identify(self._secret)
                self.charge(cost, known=bool(who.name))
                yield table, who
        finally:
            if who is None:  # guessing at games or links counts too
                self.charge(HEAVY)

    @contextmanager
    def anyone(self, id_: str, cost: float = 1) -> Iterator[tuple[Table, Who]]:
        with self._open(id_, False, cost) as opened:
            yield opened

    @contextmanager
    def member(self, id_: str, *, write: bool = True, cost: float = 1) -> Iterator[tuple[Table, Who]]:
        with self._open(id_, write, cost) as (table, who):
            if not who.name:
                raise RefusedError(401, "this needs a player's or the GM's link")
            yield table, who

    @contextmanager
    def seat(self, id_: str, power: str, *, write: bool = True) -> Iterator[tuple[Table, str]]:
        """That power's player, or the GM."""
        with self.member(id_, write=write) as (table, who):
            power = table.summary.game.variant.player(power)
            if not who.is_gm and power not in who.powers:
                raise RefusedError(403, f"this link is not {power}'s")
            yield table, power

    @contextmanager
    def gm(self, id_: str, *, write: bool = True) -> Iterator[Table]:
        with self.member(id_, write=write, cost=HEAVY) as (table, who):
            if not who.is_gm:
                raise RefusedError(403, "this needs the GM's link")
            yield table


async def _access(request: Request, given: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]) -> Access:
    return Access(request, given.credentials if given else None)


Asker = Annotated[Access, Depends(_access)]
