"""The notices' part of the polled state."""

from raspad.hosting.hosted_game import HostedGame
from raspad.hosting.links import Visitor
from raspad.web.requests import ApiModel


class NoticesState(ApiModel):
    pass


def state(hosted: HostedGame, visitor: Visitor) -> NoticesState:
    return NoticesState()
