"""Lists the edits that bring a running game's board into line with the folder's."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import msgspec

from raspad.editor.draft import Draft
from raspad.editor.files import BOARD, PROGRESS
from raspad.game.gm.edits import USAGE
from raspad.model.board import Board, Border, Passage, Province, province_of
from raspad.model.errors import RaspadError
from raspad.variants.board_data import border_faults, read_board
from raspad.variants.faults import Faults

Passages = dict[tuple[str, ...], Passage]  # the borders between two provinces, by their places in order


class Corrections(NamedTuple):
    edits: list[str]  # as `raspad edit` takes them
    left_out: list[str]  # what no edit can do, in words

    @property
    def text(self) -> str:
        """Write the edits one to a line, with no comments, so that they can be pasted wherever edits are typed."""
        return "".join(f"{edit}\n" for edit in self.edits)


def corrections_for(draft: Draft) -> Corrections:
    """List the folder's corrections. A board with faults is refused, since an unreadable border would look removed."""
    original = draft.stored_progress().original
    if not draft.is_board_sound:
        raise RaspadError(f"there are no corrections while {BOARD} has faults; `raspad variant check` lists them")
    if not original.provinces:
        return Corrections([], [f"the whole board is new; to list corrections from now on, delete {PROGRESS}"])
    old, new = _board_of(msgspec.json.encode(original)), draft.board
    left_out = [f"{province.name} was removed" for id_, province in old.provinces.items() if id_ not in new.provinces]
    for id_, province in new.provinces.items():
        if id_ not in old.provinces:
            left_out.append(f"{province.name} is new")
        elif _as_played(province) != _as_played(old.provinces[id_]):
            left_out.append(f"{province.name} has other terrain, coasts, VP or oil")

    possible = []
    for border in new.borders:
        if any(border_faults(border, old.provinces)):
            left_out.append(f"the border {border.a}-{border.b} needs a province as it is now")
        else:
            possible.append(border)
    wanted = _by_provinces(possible)
    shared = old.provinces.keys() & new.provinces.keys()  # a running game keeps a removed province, and its borders
    edits: list[str] = []
    changed: dict[tuple[str, ...], set[tuple[str, ...]]] = {}
    for places in (tuple(key.split("-")) for key in draft.changed_borders):
        changed.setdefault(tuple(sorted(map(province_of, places))), set()).add(places)
    for ends in sorted(changed):
        if shared >= set(ends):
            edits += _edits(ends, changed[ends], wanted.get(ends, {}))
    return Corrections(edits, left_out)


@lru_cache(maxsize=2)
def _board_of(written: bytes) -> Board:
    return read_board(msgspec.json.decode(written), Faults(BOARD))


def _as_played(province: Province) -> Province:
    return province._replace(name="", aliases=())


def _by_provinces(borders: Iterable[Border]) -> dict[tuple[str, ...], Passages]:
    found: dict[tuple[str, ...], Passages] = {}
    for border in borders:
        found.setdefault(tuple(sorted(border.ends)), {})[tuple(sorted((border.a, border.b)))] = border.by
    return found


def _edits(ends: tuple[str, ...], changed: set[tuple[str, ...]], wanted: Passages) -> Iterator[str]:
    """Yield edits that set a pair's borders, whatever they were.

    A removal clears every coast, so the rest are re-added.
    """
    if changed - wanted.keys():
        yield f"remove border {_pair(ends)}"
    for places, by in sorted(wanted.items()):
        yield f"add border {_pair(places)} {by}"


def _pair(places: tuple[str, ...]) -> str:
    """Write two places for an edit. A hyphen joins them if the second, such as Add, would read as another edit."""
    return ("-" if province_of(places[1]).lower() in USAGE else " ").join(places)
