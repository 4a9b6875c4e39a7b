"""Errors whose message is fit to show to a user."""


class RaspadError(ValueError):
    """Raspad refused a request; the message names the cause."""


class VariantError(RaspadError):
    """A variant's files are at fault. `faults` lists every one."""

    def __init__(self, *faults: str) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        return "\n".join(self.faults)


class PositionError(RaspadError):
    """A position is malformed or physically impossible."""


class GameFileError(RaspadError):
    """A game file cannot be read or written."""


class GameOverError(RaspadError):
    """The game has ended."""


class UnseenQuestionsError(RaspadError):
    """Orders from an earlier release have lines that are now in question. Secret, since the message quotes them."""


class TooLargeError(RaspadError):
    """Input is past a stated limit."""
