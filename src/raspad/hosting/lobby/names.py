"""The players' names, and who may know them."""

from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor
from raspad.hosting.refusals import ConflictError
from raspad.hosting.store.tables.seats import NamePolicy


def policy(hosted: HostedGame) -> NamePolicy:
    return hosted.repository.seats.name_policy(hosted.id)


def are_known_to(hosted: HostedGame, visitor: Visitor) -> bool:
    """Whether this visitor may see other people's names."""
    return visitor.is_gm or hosted.is_over or policy(hosted) == NamePolicy.SHOWN


def for_the_log(hosted: HostedGame, name: str, otherwise: str) -> str:
    """Return the name to log. A hidden one stays out even after the end, which can be taken back."""
    return name if name and policy(hosted) == NamePolicy.SHOWN else otherwise


def require_unused(hosted: HostedGame, name: str) -> None:
    """Refuse a name that someone in the lobby has. Hidden names may repeat, since a refusal would reveal one."""
    if policy(hosted) == NamePolicy.HIDDEN:
        return
    used = [joiner.name.casefold() for joiner in hosted.repository.seats.joiners(hosted.id)]
    if name.casefold() in used:
        raise ConflictError("someone has already joined with that name")
