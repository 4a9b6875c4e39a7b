"""Why the host says no. Each shell has its own way to show these; a request that makes no sense is a RaspadError."""

from raspad import RaspadError


class NotFoundError(RaspadError):
    """There is no such game."""


class WrongLinkError(RaspadError):
    """A link is needed, and none was shown that opens this."""


class ForbiddenError(RaspadError):
    """The link is good, but its holder may not do this."""


class ConflictError(RaspadError):
    """The game's present state does not allow it."""


class StillThinkingError(RaspadError):
    """It needs the bots' orders, and will work once they have them."""

    def __init__(self) -> None:
        super().__init__("the bots are still thinking; nothing was changed, so try again in a moment")


class QuotaError(RaspadError):
    """The server takes no more such games for now."""


class StaleError(RaspadError):
    """The request builds on something that has since changed."""


class DamagedGameError(RaspadError):
    """What is stored of a game cannot be read. It can only be replaced or deleted."""

    def __init__(self, damage: str) -> None:
        super().__init__(f"this game is damaged, and has been set aside until it is replaced or deleted: {damage}")
        self.damage = damage


class DiskFullError(RaspadError):
    """The database cannot be written."""
