"""Validates a variant's players, nuclear powers and minors."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from msgspec import UNSET

from raspad.model.board import Board, province_of
from raspad.model.favor_map import ROWS, FavorMap, Space
from raspad.model.frozen import FrozenDict
from raspad.model.units import MINOR, UnitKind
from raspad.model.variant import Power, Role
from raspad.variants.board_data import standing_fault
from raspad.variants.colors import spare_colors
from raspad.variants.faults import Faults, quoted
from raspad.variants.shapes import MinorShape, NuclearShape, PlayerShape, PowerShape, VariantShape, is_blank

SHADES = {"tan": "#e9d9b0", "bronze": "#d8b983", "chocolate": "#bb9470"}
_POWER_ID = re.compile(r"[A-Za-z]\w{1,23}", re.ASCII)
_RESERVED_IDS = (MINOR, "none", "dp")


def read_powers(
    variant: VariantShape, board: Board, favor_map: FavorMap | None, faults: Faults
) -> FrozenDict[str, Power]:
    rows = [*variant.powers.values(), *variant.nuclear.values()]
    roster = _Roster(board, favor_map, spare_colors([row.color for row in rows if row.color]))
    for id_, player in variant.powers.items():
        roster.add_player(id_, player, faults.at("powers", id_))
    for id_, player in variant.powers.items():  # afterwards, so that a hex that is named goes to whoever named it
        if player.favor and not player.embassies:
            roster.place_embassies(id_, player.favor, faults.at("powers", id_))
    if len(variant.powers) < 2:
        faults.at("powers").add("a variant needs at least two players")

    for id_, nuclear in variant.nuclear.items():
        roster.add_nuclear(id_, nuclear, variant.nuclear, faults.at("nuclear", id_))
    hosted = {nuclear.slice for nuclear in variant.nuclear.values()}
    for slice_ in roster.slices:
        if slice_ not in hosted:
            faults.at("favor", "slices").add(f"no nuclear power has the slice {slice_}")

    for name, minor in variant.minors.items():
        roster.add_minor(name, minor, faults.at("minors", name))
    return FrozenDict(roster.powers)


class _Roster:
    """The powers read so far, and what each has taken."""

    def __init__(self, board: Board, favor_map: FavorMap | None, colors: Iterator[str]) -> None:
        self.board = board
        self.colors = colors
        self.slices = favor_map.slices if favor_map else ()
        self.spaces = favor_map.spaces if favor_map else []
        self.powers: dict[str, Power] = {}
        self._takers: dict[tuple[str, str], str] = {}  # by key and place, such as ("homes", "War")

    def add_player(self, id_: str, row: PlayerShape, faults: Faults) -> None:
        power = self._power(id_, row, Role.PLAYER, faults)
        homes = self._homes(row.homes, faults)
        self.powers[id_] = power._replace(
            homes=homes,
            owns=self._owned(row, homes, faults),
            embassies=self._named_embassies(row, faults),
            dp=row.dp,
            extra_dp=row.extra_dp,
        )

    def place_embassies(self, id_: str, favor: Mapping[str, int], faults: Faults) -> None:
        """Put each of a player's embassies on the first free hex that has its Favor value (§11.2)."""
        if not self.slices:
            faults.at("favor").add("this variant has no Favor Map")
            return
        faults.at("favor").keep_known(favor, self.slices, "slice")
        spaces = []
        for slice_ in self.slices:
            here = faults.at("favor", slice_)
            if slice_ not in favor:
                if not here.is_reported:
                    here.add("is missing")
            elif space := self._take_free_space(slice_, favor[slice_], faults):
                spaces.append(space)
            else:
                here.add(f"only {len(ROWS[favor[slice_]])} players can have Favor {favor[slice_]} in one slice")
        self.powers[id_] = self.powers[id_]._replace(embassies=tuple(spaces))

    def add_nuclear(self, id_: str, row: NuclearShape, nuclear_ids: Collection[str], faults: Faults) -> None:
        power = self._power(id_, row, Role.NUCLEAR, faults)
        self._check_slice(row.slice, faults)
        self.powers[id_] = power._replace(
            slice=row.slice,
            called=power.name if row.called is UNSET else row.called,
            mobile=row.mobile,
            barred=faults.at("barred").keep_known(row.barred, self.board.provinces, "province"),
            spares=faults.at("spares").keep_known(row.spares, nuclear_ids, "nuclear power"),
            permits_for=faults.at("permits_for").keep_known(row.permits_for, nuclear_ids, "nuclear power"),
            also_angers=faults.at("also_angers").keep_known(row.also_angers, nuclear_ids, "nuclear power"),
        )

    def add_minor(self, name: str, row: MinorShape, faults: Faults) -> None:
        if is_blank(name):
            faults.add("a minor's name must not be blank")
        units = self._units(row.units, faults)
        if row.paired and not self._is_pair(units):
            faults.at("paired").add("a paired minor needs two units that can support each other")
        id_ = f"{MINOR}:{name}"
        self.powers[id_] = Power(id_, name, Role.MINOR, color=SHADES[row.shade], units=units, paired=row.paired)

    def _power(self, id_: str, row: PowerShape, role: Role, faults: Faults) -> Power:
        """Read the keys that players and nuclear powers have in common."""
        if not _POWER_ID.fullmatch(id_) or id_.casefold() in _RESERVED_IDS:
            faults.add("a power's id is one word of 2 to 24 letters, and not 'minor', 'none' or 'DP'")
        if id_.casefold() in map(str.casefold, self.powers):
            faults.add("another power has this id")
        territory = faults.at("territory").keep_known(row.territory, self.board.provinces, "province")
        for province in territory:
            self._take("territory", province, faults)
        return Power(
            id=id_,
            name=row.name or id_,
            role=role,
            color=row.color or next(self.colors),
            aliases=row.aliases,
            units=self._units(row.units, faults),
            territory=territory,
        )

    def _take(self, key: str, place: str, faults: Faults) -> None:
        """Record that a power lists this place under this key, and report it if another already does."""
        if taker := self._takers.get((key, place)):
            faults.at(key).add(f"{place} is already taken by {taker}")
        self._takers[key, place] = faults.path

    def _units(self, labels: Sequence[str], faults: Faults) -> tuple[str, ...]:
        sound = []
        for label in labels:
            if fault := standing_fault(self.board, label):
                faults.at("units").add(fault)
            else:
                self._take("units", _province_of_unit(label), faults)
                sound.append(label)
        return tuple(sound)

    def _homes(self, names: Sequence[str], faults: Faults) -> tuple[str, ...]:
        if not names:
            faults.at("homes").add("a player needs at least one home centre")
        homes = faults.at("homes").keep_known(names, self.board.provinces, "province")
        for home in homes:
            self._take("homes", home, faults)
            if home not in self.board.vp:
                faults.at("homes").add(f"{home} is not a supply centre")
        return homes

    def _owned(self, row: PlayerShape, homes: tuple[str, ...], faults: Faults) -> tuple[str, ...]:
        """Return the centres that a player starts with: those under `owns`, or else its homes."""
        if row.owns is UNSET and faults.at("homes").is_reported:
            return homes  # so that one mistake is reported once
        written = homes if row.owns is UNSET else row.owns
        owned = faults.at("owns").keep_known(written, self.board.provinces, "province")
        for at in owned:
            self._take("owns", at, faults)
            if at not in self.board.vp:
                faults.at("owns").add(f"{at} is not a supply centre")
        return owned

    def _take_free_space(self, slice_: str, favor: int, faults: Faults) -> Space | None:
        if not favor:
            return Space.perimeter(slice_)
        for letter in ROWS[favor]:
            space = Space.of(slice_, favor, letter)
            if ("embassies", space) not in self._takers:
                self._take("embassies", space, faults)
                return space
        return None

    def _named_embassies(self, row: PlayerShape, faults: Faults) -> tuple[Space, ...]:
        """Read and check the spaces under a player's `embassies`, and return them in the Favor Map's order."""
        if row.favor and not row.embassies:
            return ()
        if row.favor:
            faults.at("favor").add("give either favor or embassies, not both")
        known = faults.at("embassies").keep_known(row.embassies, self.spaces, "Favor Map space")
        spaces = [Space(name) for name in known]
        if sorted(space.slice for space in spaces) != sorted(self.slices):
            faults.at("embassies").add(f"needs one space in each of the slices {', '.join(self.slices)}")
        for space in spaces:
            if not space.is_perimeter:
                self._take("embassies", space, faults)
        return tuple(sorted(spaces, key=lambda space: self.slices.index(space.slice)))

    def _check_slice(self, slice_: str, faults: Faults) -> None:
        if slice_ in self.slices:
            self._take("slice", slice_, faults)
        elif slice_ and self.slices:
            faults.at("slice").add(f"must be {' or '.join(map(repr, self.slices))}, not {quoted(slice_)}")
        elif slice_:
            faults.at("slice").add("this variant has no Favor Map")
        elif self.slices:
            faults.at("slice").add("is missing")

    def _is_pair(self, labels: Sequence[str]) -> bool:
        if len(labels) != 2:
            return False
        one, other = labels
        return self._can_support(one, other) and self._can_support(other, one)

    def _can_support(self, supporter: str, supported: str) -> bool:
        kind, _, location = supporter.partition(" ")
        return _province_of_unit(supported) in self.board.touch[UnitKind(kind)][location]


def _province_of_unit(label: str) -> str:
    _, _, location = label.partition(" ")
    return province_of(location)
