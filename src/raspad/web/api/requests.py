"""The JSON that the API takes."""

from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

LONGEST_NAME = 80
FILE_BODY = {"requestBody": {"required": True, "content": {"application/json": {"schema": {"type": "object"}}}}}


def storable(text: str) -> str:
    """JSON can carry a lone surrogate, which UTF-8 cannot."""
    return text.encode(errors="replace").decode()


Text = Annotated[str, StringConstraints(max_length=20_000), AfterValidator(storable)]
Name = Annotated[str, StringConstraints(max_length=LONGEST_NAME), AfterValidator(storable)]


class ApiModel(BaseModel):
    model_config = ConfigDict(extra="forbid")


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


class EditRequest(ApiModel):
    edit: Text = Field(description="As `raspad edit` takes it")
