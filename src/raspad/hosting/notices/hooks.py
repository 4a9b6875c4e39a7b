"""What the rest of hosting calls, within the transaction of the change itself."""

from collections.abc import Sequence

from raspad.hosting.hosted_game import HostedGame
from raspad.hosting.repository.events import LogEvent


def on_event(hosted: HostedGame, event: LogEvent) -> None:
    """Something was added to the public log."""


def on_press(hosted: HostedGame, sender: str, recipients: Sequence[str] | None) -> None:
    """The names are mailboxes; with no recipients it was public."""


def on_seat_changed(hosted: HostedGame, power: str) -> None:
    """The seat named for this power has a new holder."""
