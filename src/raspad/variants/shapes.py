"""The shapes of a variant's files and of a position. docs/variants.md says what each key means.

A type's `description` finishes the sentence "must be ...". Where a required value is faulty, its `stand_in` takes
its place, so that the rest of its table can still be checked.
"""

import re
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, defstruct

from raspad.model.board import Passage, Terrain
from raspad.model.favor_map import ROWS, Lean
from raspad.model.picture import ImageKind
from raspad.model.rules import DpRules, FavorRules, Rules

LARGEST = 9999  # of any number in a variant, and so the last year in which a game can start
LARGEST_PICTURE = 10_000
_VISIBLE = r"[^\s\u00ad\u200b-\u200f\u2060\ufeff]"  # neither white space nor a mark that takes no room

Count = Annotated[int, Meta(ge=0, le=LARGEST, description=f"a whole number from 0 to {LARGEST}")]
Positive = Annotated[int, Meta(ge=1, le=LARGEST, description=f"a whole number from 1 to {LARGEST}")]
FavorValue = Annotated[int, Meta(ge=0, le=max(ROWS), description=f"a whole number from 0 to {max(ROWS)}")]
Name = Annotated[str, Meta(pattern=_VISIBLE, description="text that is not blank")]
Color = Annotated[str, Meta(pattern=r"\A#[0-9a-fA-F]{6}\Z", description="written like '#c8453c'")]
Words = tuple[str, ...]


def is_blank(name: str) -> bool:
    return not re.search(_VISIBLE, name)


def _stand_in(value: object) -> Meta:
    return Meta(extra={"stand_in": value})


class Shape(Struct, frozen=True, forbid_unknown_fields=True):
    """A table that has these keys and no others."""


# board.toml


class ProvinceShape(Shape, frozen=True):
    terrain: Annotated[Terrain, _stand_in(Terrain.COAST)]
    name: Name | UnsetType = UNSET
    vp: Count = 0
    oil: bool = False
    coasts: tuple[Literal["nc", "sc", "ec", "wc"], ...] = ()
    aliases: tuple[Name, ...] = ()


class BorderShape(Shape, frozen=True):
    by: Passage
    crossing: bool = False
    basis: Literal["stated", "inferred", "geography", "judged", "confirmed"] | UnsetType = UNSET
    section: str = ""


class BoardShape(Shape, frozen=True):
    provinces: Annotated[dict[str, ProvinceShape], _stand_in({})]
    borders: Annotated[dict[str, BorderShape], _stand_in({})]
    doubtful: Words = ()


# variant.toml


def _shape_of(rules: type[Rules | DpRules | FavorRules], base: type[Shape] = Shape, **narrower: object) -> type[Struct]:
    """Make a table's shape from the model's fields and defaults, so that a new rule is declared only there."""
    fields = []
    for name, kind in rules.__annotations__.items():
        usual = Count if kind is int else kind
        fields.append((name, narrower.get(name, usual), rules._field_defaults[name]))
    return defstruct(f"{rules.__name__}Shape", fields, bases=(base,))


RulesShape: Any = _shape_of(Rules, start_year=Positive, victory=Positive, vp_per_unit=Positive)
DpShape: Any = _shape_of(DpRules)


class PowerShape(Shape, frozen=True):
    name: Name | UnsetType = UNSET
    aliases: tuple[Name, ...] = ()
    color: Color | UnsetType = UNSET
    units: Words = ()
    territory: Words = ()


class PlayerShape(PowerShape, frozen=True):
    homes: Words = ()
    owns: Words | UnsetType = UNSET  # its homes, if unset
    embassies: Words = ()
    favor: dict[str, FavorValue] = {}  # by slice, in place of `embassies`
    dp: Count = 0
    extra_dp: Count = 0


class NuclearShape(PowerShape, frozen=True):
    slice: str = ""
    called: str | UnsetType = UNSET
    mobile: bool = False
    barred: Words = ()
    spares: Words = ()
    permits_for: Words = ()
    also_angers: Words = ()


class MinorShape(Shape, frozen=True):
    units: Words = ()
    shade: Literal["tan", "bronze", "chocolate"] = "tan"
    paired: bool = False


class FavorMapShape(Shape, frozen=True):
    slices: Words = ()
    lean: Lean = Lean.DEFAULT


FavorShape: Any = _shape_of(FavorRules, FavorMapShape)


class SetupShape(Shape, frozen=True):
    sides: tuple[Words, ...] = ()
    unplayed: Words = ()
    joiner: str = ""
    shared_victory: bool = False
    start_year: Count = 0  # here and below, 0 keeps the value in [rules]
    victory: Count = 0


class VariantShape(Shape, frozen=True):
    format: Annotated[Count, _stand_in(0)]
    name: Annotated[Name, _stand_in("")]
    powers: Annotated[dict[str, PlayerShape], _stand_in({})]
    board: Annotated[dict[str, Any], _stand_in({})]  # the contents of board.toml
    outlines: str | dict[str, Any] = ""  # a bundled picture's name, or the contents of outlines.json
    picture: dict[str, Any] | UnsetType = UNSET  # the contents of picture.toml
    credit: str = ""
    note: str = ""
    rules: RulesShape = RulesShape()
    dp: DpShape | UnsetType = UNSET
    favor: FavorShape | UnsetType = UNSET
    nuclear: dict[str, NuclearShape] = {}
    minors: dict[str, MinorShape] = {}
    setups: dict[str, SetupShape] = {}


# outlines.json, as tools/draw_board.py writes it. A drawing tool may add keys of its own.

_POINT = r"-?\d+(?:\.\d+)?,-?\d+(?:\.\d+)?"
Outline = Annotated[str, Meta(pattern=rf"\A(?:M{_POINT}(?: {_POINT})*Z?)+\Z", description="a path of straight lines")]
Pixels = Annotated[
    float, Meta(ge=-LARGEST_PICTURE, le=LARGEST_PICTURE, description=f"a number within {LARGEST_PICTURE:,} of zero")
]
Extent = Annotated[float, Meta(ge=1, le=LARGEST_PICTURE)]
Size = Annotated[tuple[Extent, Extent], Meta(description=f"a width and a height, each at most {LARGEST_PICTURE:,}")]
Spot = Annotated[tuple[Pixels, Pixels], Meta(description="two numbers")]
Segment = Annotated[tuple[Pixels, Pixels, Pixels, Pixels], Meta(description="four numbers")]
Caption = Annotated[tuple[Pixels, Pixels, str], Meta(description="two numbers and a text")]


class ProvinceOutlineShape(Struct, frozen=True):
    path: Annotated[Outline, _stand_in("")]
    anchor: Annotated[Spot, _stand_in((0, 0))]
    room: Annotated[Pixels, _stand_in(0)]
    unit: Spot | UnsetType = UNSET
    code: Spot | UnsetType = UNSET
    mark: Spot | UnsetType = UNSET
    name: tuple[Caption, ...] = ()


class OutlinesShape(Struct, frozen=True):
    size: Annotated[Size, _stand_in((1, 1))]
    provinces: Annotated[dict[str, ProvinceOutlineShape], _stand_in({})]
    scenery: dict[str, Outline] = {}
    canals: dict[str, Outline] = {}
    coasts: dict[str, Spot] = {}
    crossings: dict[str, Segment] = {}


# picture.toml


class PictureShape(Shape, frozen=True):
    format: Positive = 1
    file: Name | UnsetType = UNSET
    play: bool = True
    labels: bool = False
    named: Words = ()
    points: dict[str, Annotated[tuple[Pixels, Pixels], Meta(description="two numbers of pixels, like [412, 230]")]] = {}


Side = Annotated[int, Meta(ge=1, le=LARGEST_PICTURE, description=f"a whole number from 1 to {LARGEST_PICTURE:,}")]


class ImageShape(Shape, frozen=True):
    """The file that picture.toml names, as a variant's data holds it."""

    kind: Annotated[ImageKind, _stand_in("png")]
    width: Annotated[Side, _stand_in(1)]
    height: Annotated[Side, _stand_in(1)]
    base64: Annotated[str, _stand_in("")]


# A position; docs/file-formats.md describes it.

ByPower = dict[str, Words]


class OutcomeShape(Shape, frozen=True):
    winner: str | UnsetType = UNSET
    allies: Words | UnsetType = UNSET
    draw: Words | UnsetType = UNSET


class PositionShape(Shape, frozen=True):
    phase: Any = UNSET  # a Phase, or its text
    units: ByPower | UnsetType = UNSET
    dislodged: dict[str, dict[str, Words]] = {}
    centers: ByPower | UnsetType = UNSET
    embassies: ByPower | UnsetType = UNSET
    built: ByPower = {}
    kicked: ByPower = {}
    retaliated: ByPower = {}
    outcome: OutcomeShape | None = None
    silenced: Words = ()
