"""The commands that the editor takes. Each is undone as a whole."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from raspad.model.board import Passage, Terrain
from raspad.textfile import with_plain_spaces
from raspad.variants.shapes import LARGEST

Id = Annotated[str, StringConstraints(min_length=1, max_length=80)]
Label = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=80),
    AfterValidator(with_plain_spaces),  # as a variant's loader reads it
]
Pixel = Annotated[float, Field(allow_inf_nan=False)]
Spot = Annotated[list[Pixel], Field(min_length=2, max_length=2, description="x and y, from the top left")]
Coast = Literal["nc", "sc", "ec", "wc"]


class _Command(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class PlacePoint(_Command):
    kind: Literal["place"]
    location: Id = Field(description="A province, or a coast such as StP/nc")
    point: Spot | None = Field(description="Null takes it off the picture")


class AcceptGuesses(_Command):
    """Places each province that has no point at its guess."""

    kind: Literal["accept_guesses"]


class ClearPoints(_Command):
    kind: Literal["clear_points"]


class PlayOnPicture(_Command):
    """Says whether games are drawn on the picture, or it is only for checking."""

    kind: Literal["play_on_picture"]
    play: bool


class ShowName(_Command):
    """Says whether games write a province's name on the picture."""

    kind: Literal["show_name"]
    province: Id
    shown: bool


class CheckProvince(_Command):
    """Says that its borders are right as they now stand, or takes that back."""

    kind: Literal["check"]
    province: Id
    checked: bool = True


class SetBorder(_Command):
    """Adds a border, or changes the one between these two places."""

    kind: Literal["set_border"]
    a: Id
    b: Id
    by: Passage | None = Field(
        default=None, description="Left out, it stays as it is, or is the likeliest until confirmed"
    )
    crossing: bool | None = Field(default=None, description="Left out, it stays as it is")
    even_if_stated: bool = Field(default=False, description="Needed to change a border that has a warning")


class RemoveBorder(_Command):
    kind: Literal["remove_border"]
    a: Id
    b: Id
    even_if_stated: bool = Field(default=False, description="Needed to remove a border that has a warning")


class AddProvince(_Command):
    kind: Literal["add_province"]
    id: Label
    name: Label | None = None
    terrain: Terrain
    point: Spot | None = None


class ChangeProvince(_Command):
    """Changes a province. What is left out stays as it is."""

    kind: Literal["change_province"]
    province: Id
    name: Label | None = None
    terrain: Terrain | None = None
    vp: Annotated[int, Field(ge=0, le=LARGEST)] | None = Field(default=None, description="Above 0 for a supply centre")
    oil: bool | None = None
    coasts: Annotated[list[Coast], Field(max_length=4)] | None = None


class RemoveProvince(_Command):
    """Removes a province, with its borders, its points, and its place in the powers' lists."""

    kind: Literal["remove_province"]
    province: Id
    even_if_stated: bool = Field(default=False, description="Needed if one of its borders has a warning")


class SetHome(_Command):
    kind: Literal["set_home"]
    province: Id
    power: Id | None


class SetOwner(_Command):
    kind: Literal["set_owner"]
    province: Id
    power: Id | None


class SetUnit(_Command):
    """Replaces whatever unit starts in the province."""

    kind: Literal["set_unit"]
    province: Id
    unit: Id | None = Field(description="One of the province's `possible_units`, or null for none")
    power: Id | None = Field(default=None, description="Needed with a unit")


class AddPower(_Command):
    """Adds a player, or a minor that nobody plays."""

    kind: Literal["add_power"]
    name: Label
    minor: bool = False


class RemovePower(_Command):
    kind: Literal["remove_power"]
    power: Id


class ChangeVariant(_Command):
    """Changes the variant's settings. What is left out stays as it is."""

    kind: Literal["change_variant"]
    name: Label | None = None
    victory: int | None = Field(default=None, ge=1, le=LARGEST)


Command = Annotated[
    PlacePoint
    | AcceptGuesses
    | ClearPoints
    | PlayOnPicture
    | ShowName
    | CheckProvince
    | SetBorder
    | RemoveBorder
    | AddProvince
    | ChangeProvince
    | RemoveProvince
    | SetHome
    | SetOwner
    | SetUnit
    | AddPower
    | RemovePower
    | ChangeVariant,
    Field(discriminator="kind"),
]
