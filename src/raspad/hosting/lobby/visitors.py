"""The quotas within which anyone may start a game against bots."""

import ipaddress
from typing import NamedTuple

from raspad.hosting.refusals import ForbiddenError, QuotaError
from raspad.hosting.store.repository import Repository

DAY = 24 * 60 * 60  # seconds
IPV6_PREFIX = 64  # one subscriber commonly has all the addresses that share this many bits


class VisitorQuota(NamedTuple):
    daily: int  # games in any 24 hours, from everyone; 0 lets nobody start one
    daily_by_address: int
    kept: int  # until the admin deletes some

    @property
    def is_on(self) -> bool:
        return self.daily > 0


NO_VISITOR_GAMES = VisitorQuota(daily=0, daily_by_address=0, kept=0)


class VisitorClaim(NamedTuple):
    """A visitor's request for one game of the quota."""

    quota: VisitorQuota
    network: str


def claim_for(quota: VisitorQuota, address: str) -> VisitorClaim:
    if not quota.is_on:
        raise ForbiddenError("this server does not let visitors start games")
    return VisitorClaim(quota, network_of(address))


def network_of(address: str) -> str:
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    if parsed.ipv4_mapped is not None:
        return str(parsed.ipv4_mapped)
    return str(ipaddress.IPv6Network((int(parsed), IPV6_PREFIX), strict=False))


def charge(repository: Repository, claim: VisitorClaim, game_id: str, now: float) -> None:
    """Count a game against the quotas, or refuse it.

    It writes first, so two requests cannot both take the last place.
    """
    repository.admin.add_visitor_game(game_id, claim.network, now)
    repository.admin.forget_networks(until=now - DAY)
    counts = repository.admin.count_visitor_games(claim.network, since=now - DAY)
    quota = claim.quota
    if counts.recent_from_address > quota.daily_by_address:
        raise QuotaError(f"your address has started its quota of games ({quota.daily_by_address} a day); try tomorrow")
    if counts.recent > quota.daily:
        raise QuotaError(f"visitors have started this server's quota of games ({quota.daily} a day); try tomorrow")
    if counts.kept > quota.kept:
        raise QuotaError(f"this server holds as many visitors' games as it may ({quota.kept}); ask its admin")
