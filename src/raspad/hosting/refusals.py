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


class StaleError(RaspadError):
    """The request builds on something that has since changed."""
