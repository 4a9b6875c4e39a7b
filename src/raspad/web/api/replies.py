"""The JSON that the API gives. A key with a default appears only for some askers."""

from pydantic import Field

from raspad.web.api.requests import ApiModel


class RefusalReply(ApiModel):
    detail: str


class NoteReply(ApiModel):
    note: str


class PastPhaseReply(ApiModel):
    phase: str
    title: str
    takes_votes: bool = Field(description="Whether votes could be cast in it")


class SecretsReply(ApiModel):
    orders: dict[str, str] = Field(description="Each power's text")
    draw: list[str] = Field(description="The seats that have voted for a draw")
    questions: dict[str, list[str]] = Field(
        description="Lines that an earlier release accepted, and that now count for nothing. Each is given once"
    )
