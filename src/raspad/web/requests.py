"""The JSON that the API takes."""

from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from raspad.hosting.settings import MINUTES_IN_A_YEAR, Settings

LONGEST_NAME = 80


def _storable(text: str) -> str:
    """JSON can carry a lone surrogate, which UTF-8 cannot."""
    return text.encode(errors="replace").decode()


Text = Annotated[str, StringConstraints(max_length=20_000), AfterValidator(_storable)]
Name = Annotated[str, StringConstraints(max_length=LONGEST_NAME), AfterValidator(_storable)]
MessageText = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=4000), AfterValidator(_storable)
]


class ApiModel(BaseModel):
    model_config = ConfigDict(extra="forbid")


class NewGameRequest(ApiModel):
    name: Name = ""
    variant: Name = "dissolution"
    rules: dict[Name, bool | int | Name] = Field(default={}, description="House rules, as Game.new takes them")
    favor: Text = Field(default="default", description="default, random, or a line for each power")
    corrections: Text = ""
    bots: list[Name] = []
    settings: Settings = Settings()


class PhaseRequest(ApiModel):
    phase: Name = Field(description="The phase this is meant for; any other is refused")


class OrdersRequest(PhaseRequest):
    text: Text = Field(description="Blank text withdraws the submission")
    replaces: Text | None = Field(default=None, description="If given, refuse unless this is the text now stored")
    amend: bool = Field(default=False, description="Change only what the text names, and keep the rest")
    ready: bool | None = Field(default=None, description="Left out, the mark stays as it is")


class ReadyRequest(PhaseRequest):
    ready: bool


class PositionRequest(ApiModel):
    position: dict[str, Any] | None = Field(default=None, description="Left out, the game's own")


class LegalRequest(PositionRequest):
    power: Name
    unit: Name | None = Field(default=None, description="A neutral unit, to list the votes for it")


class CheckRequest(PositionRequest):
    power: Name
    text: Text


class SandboxRequest(PositionRequest):
    orders: dict[Name, Text] | None = Field(default=None, description="Each power's text; left out, nothing is judged")


class PressRequest(ApiModel):
    text: MessageText
    to: list[Name] | None = Field(default=None, description="Powers, or GM; left out, the message is public")


class SeenRequest(ApiModel):
    seen: int = Field(ge=0, le=1_000_000, description="How many messages have been read")


class DrawRequest(ApiModel):
    draw: bool


class ExtendRequest(ApiModel):
    minutes: Annotated[float, Field(gt=0, le=MINUTES_IN_A_YEAR)]


class EditRequest(ApiModel):
    edit: Text = Field(description="As `raspad edit` takes it")


class HandoverRequest(ApiModel):
    bot: bool = False
