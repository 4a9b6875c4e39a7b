"""The JSON of gathering players: the lobby, offers of a seat, and visitors' games."""

from typing import Annotated

from pydantic import AfterValidator, Field, StringConstraints

from raspad.hosting.settings import DEFAULT_BOT_LEVEL, BotLevel
from raspad.web.api.requests import LONGEST_NAME, ApiModel, Name

LONGEST_PERSON_NAME = 40
MOST_WISHES = 100
LONGEST_KEY = 200
SHORTEST_SECRET_KEY = 16
_ZERO_WIDTH_JOINERS = "\u200c\u200d"  # Persian and emoji need them


def _one_line(text: str) -> str:
    """A name goes into the log and into notices, where a line break could pass for another entry."""
    line = " ".join(text.split())
    visible = "".join(character for character in line if character not in _ZERO_WIDTH_JOINERS)
    if not visible.strip():
        raise ValueError("it may not be blank")
    if not visible.isprintable():
        raise ValueError("it may hold only printable characters")
    return line


PersonName = Annotated[str, StringConstraints(max_length=LONGEST_PERSON_NAME), AfterValidator(_one_line)]
GameName = Annotated[str, StringConstraints(max_length=LONGEST_NAME), AfterValidator(_one_line)]
Wishes = Annotated[list[Name], Field(max_length=MOST_WISHES, description="Powers, the best first")]
SecretKey = Annotated[str, StringConstraints(min_length=SHORTEST_SECRET_KEY, max_length=LONGEST_KEY)]


class JoinRequest(ApiModel):
    name: PersonName
    prefer: Wishes = Field(default=[])
    key: SecretKey | None = Field(default=None, description="Random and secret. A retry with it gets the same link")


class WishesRequest(ApiModel):
    prefer: Wishes


class PinRequest(ApiModel):
    power: Name | None = Field(description="Null leaves the seat to the deal")


class HandoverRequest(ApiModel):
    bot: bool = False
    name: PersonName | None = Field(default=None, description="The newcomer's")


class RenameRequest(ApiModel):
    name: GameName


class ArchiveRequest(ApiModel):
    archived: bool


class VisitorGameRequest(ApiModel):
    variant: Name = "dissolution"
    power: Name
    bot_level: BotLevel = DEFAULT_BOT_LEVEL
    key: SecretKey | None = Field(default=None, description="Random and secret. A retry with it gets the same game")
