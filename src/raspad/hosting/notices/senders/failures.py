"""Why a notice did not go. The words are shown to the channel's owner, so they never quote an address or a reply."""


class TryLaterError(Exception):
    """The service may take it another time."""

    def __init__(self, reason: str, wait: float | None = None) -> None:
        super().__init__(reason)
        self.wait = wait  # the seconds that the service asked for


class MailServerError(TryLaterError):
    """The admin's mail server, or its set-up, is at fault. No channel is stopped for this, however long it lasts."""


class RejectedError(Exception):
    """The service will never take this message, but may take the next."""


class GoneError(Exception):
    """The address is dead, and must not be tried again."""
