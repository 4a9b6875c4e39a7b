"""The JSON that the editor's routes take and give."""

from typing import Literal

from pydantic import Field

from raspad.editor.commands import Coast, Command, Spot
from raspad.model.board import Basis, Passage, Terrain
from raspad.web.api.shapes import ApiModel, Name


class EditorStepRequest(ApiModel):
    revision: Name = Field(description="Of the last reply. If the files have changed since, the answer is 412")


class EditorCommandRequest(EditorStepRequest):
    command: Command


class EditorCoastReply(ApiModel):
    location: str = Field(description="Such as StP/nc")
    coast: Coast
    name: str
    point: Spot | None = Field(description="Optional; without one, the province's serves")


class EditorUnitReply(ApiModel):
    label: str = Field(description="Such as F StP/sc")
    power: str


class EditorProvinceReply(ApiModel):
    id: str
    name: str
    terrain: Terrain
    vp: int
    oil: bool
    coasts: list[EditorCoastReply]
    point: Spot | None = Field(description="Where it has been placed")
    guess: Spot | None = Field(description="If it has no point: where the variant's own map puts it, once fitted")
    shows_name: bool = Field(description="Whether games write its name on the picture")
    checked: bool
    doubts: list[str] = Field(description="The provinces with which it is listed as doubtful, bordering or not")
    home: str | None
    owner: str | None
    unit: EditorUnitReply | None
    possible_units: list[str]


class EditorBorderReply(ApiModel):
    a: str = Field(description="A province, or a coast such as StP/nc")
    b: str
    provinces: list[str] = Field(description="The provinces of a and b")
    by: Passage
    crossing: bool
    basis: Basis
    section: str
    warning: str | None = Field(description="Show it before a change. Without `even_if_stated` the answer is 428")


class EditorBorderChoiceReply(ApiModel):
    a: str
    b: str
    by: Passage


class EditorPowerReply(ApiModel):
    id: str
    name: str
    color: str
    role: Literal["player", "nuclear", "minor"] = Field(description="Only a player has homes, or owns centres")


class EditorProgressReply(ApiModel):
    provinces: int
    placed: int
    checked: int
    borders: int
    confirmed: int


class EditorCorrectionsReply(ApiModel):
    edits: list[str] = Field(description="What has changed in the borders, as `raspad edit` takes it")
    left_out: list[str] = Field(description="Changes that a running game cannot take, in words")
    address: str = Field(description="For a download link; it needs no header")


class EditorReply(ApiModel):
    """The folder as it is on disk: a reply of 200 means that all is saved."""

    revision: str
    name: str
    folder: str
    server_folder: str = Field(description="Where a server with the default data folder would look for it")
    victory: int
    width: float = Field(description="Of the picture, or else of the blank canvas on which points lie")
    height: float
    picture: str | None = Field(description="Its address, which needs no header and changes when it does")
    plays_on_picture: bool = Field(description="Whether games are drawn on it; if not, it is only for checking")
    has_map: bool = Field(description="Whether the variant has outlines, so that guesses follow a few points")
    provinces: list[EditorProvinceReply]
    borders: list[EditorBorderReply]
    powers: list[EditorPowerReply]
    to_place: list[str] = Field(description="The provinces with no point, the one that helps the fit most first")
    checking_order: list[str] = Field(description="Every province, least certain first; checking does not change it")
    progress: EditorProgressReply
    corrections: EditorCorrectionsReply
    faults: list[str] = Field(description="As `raspad variant check` gives them")
    is_playable: bool = Field(description="Whether a game can start; some faults do not stop one")
    undo: str | None = Field(description="What undo would take back, such as 'place Warsaw'")
    redo: str | None
    notice: str | None = Field(description="Something to tell the user, such as that a file was changed by hand")
