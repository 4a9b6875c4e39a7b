"""Taking up an invitation, to the lobby or to one seat."""

from collections.abc import Sequence

from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor, derived_secret, new_secret
from raspad.hosting.game.seats import holder_of
from raspad.hosting.lobby import joiners, offers
from raspad.hosting.refusals import ForbiddenError, WrongLinkError


def join(hosted: HostedGame, invitee: Visitor, name: str, wishes: Sequence[str], key: str | None = None) -> str:
    """Returns the secret of the person's own link. With the same `key` and name, a retry gets the same one."""
    invitation = invitee.invitation
    if invitation is None:
        refusal = WrongLinkError if invitee == Visitor() else ForbiddenError
        raise refusal("this needs an invitation link")
    secret = new_secret() if key is None else derived_secret(key, hosted.record.salt, invitation.link_hash, name)
    if holder_of(hosted, secret) is not None:
        return secret
    if invitation.seat is None:
        joiners.admit(hosted, name, wishes, secret)
    else:
        offers.take(hosted, invitation, name, secret)
    return secret
