"""The JSON that the API takes."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints


def _storable(text: str) -> str:
    return text.encode(errors="replace").decode()


Text = Annotated[str, StringConstraints(max_length=20_000), AfterValidator(_storable)]
Name = Annotated[str, StringConstraints(max_length=80), AfterValidator(_storable)]
Minutes = Annotated[float, Field(ge=0, le=525_600, allow_inf_nan=False)]


class Shape(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Settings(Shape):
    """A period of 0 minutes is no deadline."""

    movement_minutes: Minutes = 2880
    retreat_minutes: Minutes = 1440
    winter_minutes: Minutes = 1440
    grace_minutes: Minutes = 60
    missed: Literal["disorder", "bot"] = "disorder"
    press: bool = True

    def period(self, kind: str) -> float:
        return 60 * {"M": self.movement_minutes, "R": self.retreat_minutes, "A": self.winter_minutes}[kind]


class NewGame(Shape):
    name: Name = ""
    variant: Name = "dissolution"
    rules: dict[Name, bool | int | Name] = Field(default={}, description="House rules, as Game.new takes them")
    favor: Text = Field(default="default", description="default, random, or a line for each power")
    corrections: Text = ""
    bots: list[Name] = []
    settings: Settings = Settings()


class ForPhase(Shape):
    phase: Name = Field(description="The phase this is meant for; any other is refused")


class Orders(ForPhase):
    text: Text = Field(description="Blank text withdraws the submission")
    replaces: Text | None = Field(default=None, description="If given, refuse unless this is the text now stored")
    ready: bool | None = Field(default=None, description="Left out, the mark stays as it is")


class Ready(ForPhase):
    ready: bool


class Imagined(Shape):
    position: dict[str, Any] | None = Field(default=None, description="Left out, the game's own")


class Question(Imagined):
    power: Name
    unit: Name | None = Field(default=None, description="A neutral unit, to list the votes for it")


class Draft(Imagined):
    power: Name
    text: Text


class Trial(Imagined):
    orders: dict[Name, Text] | None = Field(default=None, description="Each power's text; left out, nothing is judged")


class Message(Shape):
    text: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, max_length=4000), AfterValidator(_storable)
    ]
    to: list[Name] | None = Field(default=None, description="Powers, or GM; left out, the message is public")


class Seen(Shape):
    seen: int = Field(ge=0, le=1_000_000, description="How many messages have been read")


class DrawVote(Shape):
    draw: bool


class Extension(Shape):
    minutes: Annotated[float, Field(gt=0, le=525_600)]


class Edit(Shape):
    edit: Text = Field(description="As `raspad edit` takes it")


class Handover(Shape):
    bot: bool = False
