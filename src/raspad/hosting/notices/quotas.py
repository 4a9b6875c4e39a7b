"""How many messages anyone can cause by asking. A stranger's address may be typed in, so mail is held tightest."""

from typing import NamedTuple

from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import hashed

DAY = 24 * 3600


class Quota(NamedTuple):
    payer: str
    daily: int


def for_confirming(game_id: str, holder: str, address: str) -> list[Quota]:
    return [
        Quota(f"confirm address {address}", daily=5),
        Quota(f"confirm holder {holder}", daily=5),
        Quota(f"confirm game {game_id}", daily=40),
        Quota("confirm server", daily=1000),
    ]


def for_link(game_id: str, address: str) -> list[Quota]:
    return [Quota(f"link {game_id} {address}", daily=3)]


def for_test(holder: str) -> list[Quota]:
    return [Quota(f"test {holder}", daily=10)]


def spend(hosted: HostedGame, quotas: list[Quota]) -> bool:
    """Take one from each quota. If any is used up, take nothing and return False."""
    notices = hosted.repository.notices
    yesterday = hosted.now - DAY
    notices.forget_requests(yesterday)
    if any(notices.count_requests(hashed(payer), yesterday) >= daily for payer, daily in quotas):
        return False
    for quota in quotas:
        notices.add_request(hashed(quota.payer), hosted.now)
    return True
