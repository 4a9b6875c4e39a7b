"""The parts of requests and replies that several topics share."""

from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from raspad.textfile import storable

LONGEST_NAME = 80
LONGEST_KEY = 200
SHORTEST_SECRET_KEY = 16
_ZERO_WIDTH_JOINERS = "\u200c\u200d"  # Persian and emoji need them

Responses = dict[int | str, dict[str, Any]]  # as a route's `responses` takes them

FILE_BODY = {"requestBody": {"required": True, "content": {"application/json": {"schema": {"type": "object"}}}}}
GAME_FILE_SCHEMA = {"title": "GameFile", "type": "object", "description": "docs/file-formats.md describes it"}
GIVES_GAME_FILE: Responses = {200: {"content": {"application/json": {"schema": GAME_FILE_SCHEMA}}}}


def one_line(text: str) -> str:
    """Make a name one printable line. In the log or a notice, a line break could pass for another entry."""
    line = " ".join(text.split())
    visible = "".join(character for character in line if character not in _ZERO_WIDTH_JOINERS)
    if not visible.strip():
        raise ValueError("it may not be blank")
    if not visible.isprintable():
        raise ValueError("it may hold only printable characters")
    return line


Text = Annotated[str, StringConstraints(max_length=20_000), AfterValidator(storable)]
Name = Annotated[str, StringConstraints(max_length=LONGEST_NAME), AfterValidator(storable)]
SecretKey = Annotated[str, StringConstraints(min_length=SHORTEST_SECRET_KEY, max_length=LONGEST_KEY)]


class ApiModel(BaseModel):
    model_config = ConfigDict(extra="forbid")


class PhaseRequest(ApiModel):
    phase: Name = Field(description="The phase this is meant for; any other is refused")
