"""The free-text messages that bots send each other."""

from collections.abc import Sequence
from typing import NamedTuple

from raspad.model.phase import Phase

LONGEST_MESSAGE = 2_000  # characters, of a message or of an answer's reason
MOST_SAID = 20  # messages and offers, from one power in one round


class Message(NamedTuple):
    """Words for one power or several. With an empty `to`, they are public."""

    to: Sequence[str]
    text: str


class SentMessage(NamedTuple):
    """A message that has been delivered."""

    phase: Phase
    sender: str
    to: tuple[str, ...]  # empty if it is public
    text: str
    round: int = 0  # 0 at a table that has no rounds

    def is_seen_by(self, power: str) -> bool:
        return not self.to or power == self.sender or power in self.to
