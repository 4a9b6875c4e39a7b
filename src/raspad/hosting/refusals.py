"""The reasons for which the host refuses a request. A request that makes no sense is a plain RaspadError."""

from raspad import RaspadError


class NotFoundError(RaspadError):
    """There is no such game."""

    code = "not_found"


class WrongLinkError(RaspadError):
    """The request needs a private link, and came with none that is valid here."""

    code = "wrong_link"


class ForbiddenError(RaspadError):
    """The link is good, but its holder may not do this."""

    code = "forbidden"


class ConflictError(RaspadError):
    """The game's present state does not allow the request."""

    code = "conflict"


class EarlierPhaseError(ConflictError):
    """Orders were sent before the present phase began, and so were meant for another."""


class AlreadyReadError(ConflictError):
    """A typed message has been acted on before."""


class StillThinkingError(RaspadError):
    """The request needs the bots' orders, and will work once they are ready."""

    code = "bots_not_ready"

    def __init__(self) -> None:
        super().__init__("the bots are still thinking; nothing was changed, so try again in a moment")


class QuotaError(RaspadError):
    """The server has reached its limit for games of this kind."""

    code = "quota"


class StaleError(RaspadError):
    """The request builds on something that has since changed."""

    code = "stale"


class DamagedGameError(RaspadError):
    """What is stored of a game cannot be read. It can only be replaced or deleted."""

    code = "damaged_game"

    def __init__(self, damage: str) -> None:
        super().__init__(f"this game is damaged, and has been set aside until it is replaced or deleted: {damage}")
        self.damage = damage


class DiskFullError(RaspadError):
    """The database cannot be written."""

    code = "disk_full"
