"""A typed place: a province with its coast, or a space on the Favor Map."""

from dataclasses import dataclass
from typing import NamedTuple

from raspad.model.favor_map import Space
from raspad.notation import vocabulary as v
from raspad.notation.lenient.grammar.cursor import TokenCursor, Wanted
from raspad.notation.lexicon import WATERS, Looseness

_BEFORE_A_COAST = "/ ( - . ,"


@dataclass(frozen=True)
class SomePerimeter:
    """The Perimeter of whichever slice the order is in: `N1q to perimeter`."""


@dataclass(frozen=True)
class OwnEmbassy:
    """Wherever the writer's embassy stands in this slice: `NATO embassy holds`."""

    slice: str


class TypedPlace(NamedTuple):
    """A typed name, and what it may mean on the board and on the Favor Map."""

    start: int
    end: int
    provinces: tuple[str, ...] = ()
    space: Space | SomePerimeter | OwnEmbassy | None = None
    looseness: Looseness = Looseness.EXACT
    coast: str = ""
    power: str | None = None  # it is a power's name, which stands for that power's unit or embassy

    @property
    def is_exact(self) -> bool:
        return self.looseness == Looseness.EXACT

    @property
    def may_be_space(self) -> bool:
        return self.space is not None

    @property
    def is_only_a_space(self) -> bool:
        return self.may_be_space and not self.provinces


class _TypedCoast(NamedTuple):
    side: str
    end: int


def read_place(line: TokenCursor, at: int) -> TypedPlace | None:
    """Read `Warsaw`, `the Black Sea`, `Spa/nc`, `N1q`."""
    if place := _after_the(line, at):
        return place
    if line.key(at) in v.COMPASS_WORDS and line.key(at + 1) == "coast":
        return _coast_then_name(line, at)
    if place := _joined_to_coast(line, at):
        return place
    place = _name(line, at)
    if place is None:
        line.fail(at, Wanted.PLACE)
        return None
    return _with_coast(line, place)


def is_place(line: TokenCursor, at: int) -> bool:
    """Whether a place is named here beyond doubt: `War` and `N1q`, but not `Wars`."""
    return at in line.places


def _after_the(line: TokenCursor, at: int) -> TypedPlace | None:
    """Read `the Black Sea`; but in `The holds` it is itself short for a name."""
    if line.key(at) == "the" and line.key(at + 1) not in v.VERBS:
        return read_place(line, at + 1)
    return None


def _joined_to_coast(line: TokenCursor, at: int) -> TypedPlace | None:
    """Read `SpaSC`."""
    word = line.key(at)
    name, coast = word[:-2], word[-2:]
    province = line.names.exact.get(name)
    if province and coast in v.COMPASS.values() and line.names.has_coasts(province):
        return TypedPlace(at, at + 1, (province,), coast=coast)
    return None


def _coast_then_name(line: TokenCursor, at: int) -> TypedPlace | None:
    """Read `north coast of Spain`."""
    place = _name(line, line.skip(at + 2, "of"))
    return place._replace(coast=v.COMPASS_WORDS[line.key(at)]) if place else None


def _name(line: TokenCursor, at: int) -> TypedPlace | None:
    if line.key(at) == "perimeter":
        return TypedPlace(at, at + 1, space=SomePerimeter())
    space = line.names.space(line.key(at))
    match = line.names.province(line.keys, at)
    if space and (match is None or match.looseness == Looseness.NEAR):
        return TypedPlace(at, at + 1, space=space)
    if match is None:
        return None
    is_one_word = match.end == at + 1
    end = _after_word_for_water(line, match.end)
    return TypedPlace(at, end, match.options, space if is_one_word else None, match.looseness)


def _after_word_for_water(line: TokenCursor, at: int) -> int:
    """Skip the `sea` of `Nwg sea`, unless it begins the next name, as in `Mar Gulf of Lyon`."""
    if line.key(at) not in WATERS:
        return at
    following = line.names.province(line.keys, at)
    return at if following and following.looseness == Looseness.EXACT else at + 1


def _with_coast(line: TokenCursor, place: TypedPlace) -> TypedPlace:
    at = line.skip(place.end, _BEFORE_A_COAST)
    mark = line.key(place.end)
    has_coasts = any(map(line.names.has_coasts, place.provinces))
    coast = (
        _coast_code(line, at, mark, has_coasts)
        or _coast_in_words(line, at, mark, has_coasts)
        or _coast_initial(line, at, mark, has_coasts)
    )
    if coast is None:
        return place
    end = line.skip(coast.end, ")") if mark == "(" else coast.end
    return place._replace(coast=coast.side, end=end)


def _coast_code(line: TokenCursor, at: int, mark: str, has_coasts: bool) -> _TypedCoast | None:
    """Read `Spa/nc`, `Spa (nc)`, `Spa-nc`; but `Lon - EC` is a move."""
    if line.key(at) in v.COMPASS.values() and (has_coasts or mark != "-"):
        return _TypedCoast(line.key(at), at + 1)
    return None


def _coast_in_words(line: TokenCursor, at: int, mark: str, has_coasts: bool) -> _TypedCoast | None:
    """Read the coast in `Spain (north coast)` or `Spain north`; but not in `Spain - Western Med`."""
    side = v.COMPASS_WORDS.get(line.key(at))
    if side is None or line.key(at + 2) == "of":
        return None
    if line.key(at + 1) == "coast" or (has_coasts and mark not in ("-", ",")):
        return _TypedCoast(side, line.skip(at + 1, "coast"))
    return None


def _coast_initial(line: TokenCursor, at: int, mark: str, has_coasts: bool) -> _TypedCoast | None:
    """Read `Spain n.c.`, `Spain N coast`, `Spa/n`."""
    side = v.COMPASS.get(line.key(at))
    if side is None:
        return None
    if line.key(at + 1) == "coast" or (line.key(at + 1) == "." and line.key(at + 2) == "c"):
        return _TypedCoast(side, line.skip(at + 1, ".", "c coast", "."))
    if has_coasts and mark in ("/", "("):
        return _TypedCoast(side, at + 1)
    return None
