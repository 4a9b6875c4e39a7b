"""Reads a map's places and adjacencies, as provinces and borders."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from raspad.model.board import Passage, Terrain, province_of
from raspad.variants.board_data import PROVINCE_ID
from raspad.variants.dpjudge.codes import TERRAIN_WORDS, Codes, Naming, location_of, naming_of
from raspad.variants.dpjudge.lines import MapLine, Remarks
from raspad.variants.faults import quoted

_TERRAINS = {"LAND": Terrain.INLAND, "COAST": Terrain.COAST, "WATER": Terrain.SEA, "PORT": Terrain.HYBRID}
_COASTS = ("nc", "sc", "ec", "wc")
# A neighbour's code, among its restrictions: `EI:NAF`, `:SKA`, `AEG(CON,SMY)`, `*MAO` or `naf~`.
_NEIGHBOUR = re.compile(r"(?:[^:]*+:)?\W*+(?P<code>[\w/]++)[^\w(]*+(?:\([^()]*+\))?\W*+")

Way = tuple[str, str]  # from one location to another


class _Neighbour(NamedTuple):
    line: MapLine
    word: str  # with its restrictions
    code: str  # as written, since case matters


class _Place(NamedTuple):
    """A province, or one coast of it."""

    line: MapLine
    terrain: Terrain
    bars_fleets: bool  # its code is in lower case


class Geography:
    def __init__(self, codes: Codes, remarks: Remarks) -> None:
        self.codes = codes
        self.remarks = remarks
        self.places: dict[str, _Place] = {}
        self.closed: set[str] = set()  # impassable or dropped, so naming one is not a fault
        self._abuts: dict[str, dict[str, _Neighbour]] = {}  # of every place, impassable or not, by location
        self._names: dict[str, tuple[Naming, MapLine]] = {}

    def take(self, line: MapLine) -> bool:
        """Read a line if it is about geography, and return whether it was."""
        if "=" in line.text and line.keyword != "FLOW":
            self._name(line)
        elif line.keyword in (*TERRAIN_WORDS, "AMEND"):
            self._place(line)
        elif line.listed[1:2] == ["ABUTS"]:
            self.remarks.fault(line, f"{quoted(line.keyword)} is no terrain; write one of {', '.join(TERRAIN_WORDS)}")
        elif line.keyword == "DROP":
            for code in line.listed:
                self.closed.update(_with_coasts(location_of(code)))  # `codes` hides it from the lines above
        else:
            return False
        return True

    def _name(self, line: MapLine) -> None:
        naming = naming_of(line)
        if naming is None:
            self.remarks.fault(line, "write a place's name like `Norwegian Sea = nwg norwegian`")
        elif location := self.codes.place(naming.location, line):
            self._names[location] = naming, line

    def _place(self, line: MapLine) -> None:
        """Read a terrain line, which replaces what it restates, or an AMEND line, which adds to it."""
        _, *rest = line.words
        if not rest or (rest[1:] and rest[1].upper() != "ABUTS"):
            self.remarks.fault(line, f"write a place like `{line.keyword} BER ABUTS KIE mun`")
            return
        location = self.codes.place(rest[0], line)
        if location is None:
            return
        if line.keyword != "AMEND":
            self._set_terrain(location, line)
            if rest[1:] or location not in self._abuts:
                self._abuts[location] = {}
        elif location not in self._abuts:
            self.remarks.unknown(line, "place", rest[0], self.places)
            return
        elif place := self.places.get(location):
            self.places[location] = place._replace(bars_fleets=rest[0].islower())
        for word in rest[2:]:
            self._change_neighbour(self._abuts[location], word, line)

    def _set_terrain(self, location: str, line: MapLine) -> None:
        province, _, coast = location.partition("/")
        if line.keyword not in _TERRAINS:
            for at in _with_coasts(location):
                self.closed.add(at)
                self.places.pop(at, None)
        elif not PROVINCE_ID.fullmatch(province):
            self.remarks.fault(line, f"{quoted(province)}: a code is 2 to 8 letters or digits, the first two letters")
        elif coast and coast not in _COASTS:
            self.remarks.fault(line, f"{quoted(location)}: a coast must be NC, SC, EC or WC")
        else:
            self.places[location] = _Place(line, _TERRAINS[line.keyword], line.words[1].islower())

    def _change_neighbour(self, abuts: dict[str, _Neighbour], word: str, line: MapLine) -> None:
        found = _NEIGHBOUR.fullmatch(word)
        if not found:
            self.remarks.fault(line, f"{quoted(word)}: write a neighbour like `KIE`, `EI:NAF` or `AEG(CON,SMY)`")
        elif there := self.codes.place(found["code"], line):
            if word.startswith("-"):
                for at in _with_coasts(there):
                    abuts.pop(at, None)
            else:
                abuts[there] = _Neighbour(line, word, found["code"])

    def provinces(self) -> dict[str, dict[str, Any]]:
        """Build the table `[provinces]`, as yet without centres."""
        coasts: dict[str, list[str]] = {}
        for location, place in self.places.items():
            province, _, coast = location.partition("/")
            if province not in self.places:
                self.remarks.fault(place.line, f"this coast needs a line for {province.lower()} itself")
            elif coast:
                coasts.setdefault(province, []).append(coast)
        ids = sorted(at for at in self.places if at == province_of(at))
        return {id_: self._province(id_, coasts.get(id_, [])) for id_ in ids}

    def _province(self, id_: str, coasts: list[str]) -> dict[str, Any]:
        place = self.places[id_]
        terrain = place.terrain
        if coasts and terrain != Terrain.COAST:
            self.remarks.depart(place.line, f"{id_} has split coasts, so it is played as an ordinary coast")
            terrain = Terrain.COAST
        elif place.bars_fleets and not coasts and terrain in (Terrain.COAST, Terrain.HYBRID):
            self.remarks.depart(
                place.line, f"no fleet may enter {id_}, so it is played as inland: no convoy lands there"
            )
            terrain = Terrain.INLAND
        if coasts and not place.bars_fleets:
            self.remarks.depart(
                place.line, f"{id_} is in capitals, but a fleet there must still be on one of its coasts"
            )
        self.places[id_] = place._replace(terrain=terrain, bars_fleets=bool(coasts) or terrain == Terrain.INLAND)
        name, aliases = self._names_of(id_)
        row = {"name": name, "terrain": terrain.value, "coasts": coasts, "aliases": aliases}
        return {key: value for key, value in row.items() if value}

    def _names_of(self, id_: str) -> tuple[str, list[str]]:
        if id_ not in self._names:
            return "", []
        naming, line = self._names[id_]
        name = " ".join(naming.name.replace("+", "").split())  # in a name, a plus only marks a capital
        aliases = []
        for word in naming.aliases:
            alias = word.replace("+", " ").strip()
            if alias.endswith("?"):
                self.remarks.depart(line, f"the ambiguous alias {quoted(alias[:-1])} is left out")
            elif alias and alias.casefold() not in (name.casefold(), id_.casefold()):
                aliases.append(alias)
        return name, aliases

    def borders(self) -> dict[str, dict[str, str]]:
        """Build the table `[borders]`. Call `provinces` first, which settles each terrain."""
        marches: dict[Way, MapLine] = {}
        voyages: dict[Way, MapLine] = {}
        restricted: dict[Way, _Neighbour] = {}
        for here, there, neighbour in self._neighbours():
            if neighbour.word != neighbour.code:
                restricted[here, there] = neighbour
                continue
            if self._army_may_cross(here, there, neighbour.code):
                marches[province_of(here), province_of(there)] = neighbour.line
            if self._fleet_may_cross(here, there, neighbour.code):
                voyages[here, there] = neighbour.line
        by_land, by_sea = self._both_ways(marches, "armies"), self._both_ways(voyages, "fleets")
        passages = dict.fromkeys(by_land, Passage.ARMY)
        for a, b in by_sea:
            ends = _provinces((a, b))
            passages.pop(ends, None)
            passages[a, b] = Passage.BOTH if ends in by_land else Passage.FLEET
        self._note_restrictions(restricted, {_provinces(way) for way in passages})
        return {f"{a}-{b}": {"by": by.value} for (a, b), by in sorted(passages.items())}

    def _neighbours(self) -> Iterator[tuple[str, str, _Neighbour]]:
        """Yield each way that the map lists between two passable provinces, and how it is written."""
        for here in self.places:
            for there, neighbour in self._abuts[here].items():
                if there not in self.places:
                    if there not in self.closed:
                        self.remarks.unknown(neighbour.line, "place", neighbour.code, self.places)
                elif province_of(there) != province_of(here) and province_of(there) in self.places:
                    yield here, there, neighbour

    def _note_restrictions(self, restricted: dict[Way, _Neighbour], bordering: set[Way]) -> None:
        for (here, there), (line, word, _) in restricted.items():
            if _provinces((here, there)) in bordering:
                what = f"the restriction {quoted(word)} from {here} is left out: the border is open, as on the way back"
            else:
                what = f"the restricted border from {here} to {quoted(word)} is left out: no unit crosses it"
            self.remarks.depart(line, what)

    def _army_may_cross(self, here: str, there: str, word: str) -> bool:
        needs_convoy = province_of(word).istitle() and not province_of(word).isupper()
        ends = (self.places[here], self.places[province_of(there)])
        return here == province_of(here) and not needs_convoy and all(end.terrain != Terrain.SEA for end in ends)

    def _fleet_may_cross(self, here: str, there: str, word: str) -> bool:
        ends = (self.places[here], self.places[there])
        return not word.islower() and not any(end.bars_fleets for end in ends)

    def _both_ways(self, ways: dict[Way, MapLine], units: str) -> set[Way]:
        for (here, there), line in ways.items():
            if (there, here) not in ways:
                self.remarks.depart(line, f"{units} may go from {here} to {there} but not back; here they go both ways")
        return {_sorted(*way) for way in ways}


def _with_coasts(location: str) -> list[str]:
    return [location] if "/" in location else [location, *(f"{location}/{coast}" for coast in _COASTS)]


def _provinces(way: Way) -> Way:
    return _sorted(*map(province_of, way))


def _sorted(a: str, b: str) -> Way:
    return min(a, b), max(a, b)
