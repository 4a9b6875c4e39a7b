"""Looks up the places and powers that a position names: by code, name or alias, in any case."""

import unicodedata
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

from raspad.model.board import Board
from raspad.model.variant import Power

_COAST_SIDES = {"nc": "north", "sc": "south", "ec": "east", "wc": "west"}


class Spellings:
    """Finds the id that a text stands for. It never guesses: a name that two ids share stands for neither."""

    def __init__(self, names: Mapping[str, Collection[str]]) -> None:
        """Take each id's other names."""
        self._names = names

    def id_of(self, text: str) -> str:
        """Return the id that a text stands for, or the text itself if it stands for none."""
        if text in self._names:
            return text
        return self._by_code.get(text.strip().casefold()) or self._by_name.get(_letters(text), text)

    def shared(self) -> list[tuple[str, list[str]]]:
        """List each name that several ids share, with those ids."""
        return [(next(iter(ids.values())), list(ids)) for ids in self._bearers.values() if len(ids) > 1]

    @cached_property
    def _by_code(self) -> dict[str, str]:
        return {id_.casefold(): id_ for id_ in self._names}

    @cached_property
    def _by_name(self) -> dict[str, str]:
        return {letters: next(iter(ids)) for letters, ids in self._bearers.items() if len(ids) == 1}

    @cached_property
    def _bearers(self) -> dict[str, dict[str, str]]:
        """Map each name's letters to the ids that bear it, each with its own way of writing it."""
        bearers: dict[str, dict[str, str]] = {}
        for id_, names in self._names.items():
            for name in (id_, *names):
                if letters := _letters(name):
                    bearers.setdefault(letters, {})[id_] = name
        return bearers


def place_spellings(board: Board) -> Spellings:
    """Make the spellings of a board's provinces, and of coasts such as `Spain (north coast)`."""
    names = {}
    for province in board.provinces.values():
        own = [province.id, province.name, *province.aliases]
        names[province.id] = own
        for coast in province.coasts:
            side = _COAST_SIDES[coast]
            endings = (coast, side, f"{side} coast", f"{side}ern coast")
            names[f"{province.id}/{coast}"] = [f"{name} {ending}" for name in own for ending in endings]
    return Spellings(names)


def power_spellings(powers: Iterable[Power]) -> Spellings:
    return Spellings({power.id: (power.name, *power.aliases) for power in powers})


def code_spellings(codes: Iterable[str]) -> Spellings:
    return Spellings(dict.fromkeys(codes, ()))


def _letters(name: str) -> str:
    """Reduce a name to plain lower-case letters and digits: `St. Pétersburg` gives `stpetersburg`."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name))).casefold()
