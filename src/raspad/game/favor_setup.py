"""The choice of a Favor Map setup at the start of a game (§11.2)."""

import random
import re
from collections.abc import Mapping, Sequence

from raspad.model.errors import PositionError, RaspadError
from raspad.model.favor_map import ROWS, value
from raspad.model.position import Position
from raspad.model.variant import Variant
from raspad.notation.lenient.clauses import LineParser
from raspad.notation.lexicon import lexicon
from raspad.variants.position_data import read_position


def favor_setup(
    variant: Variant, position: Position, setup: str | Mapping[str, Sequence[str]], chance: random.Random
) -> Position:
    """Any setup is valid that gives each power its starting Favor values (§11.2)."""
    if variant.favor_map is None:
        raise RaspadError(f"{variant.name} has no Favor Map")
    usual = variant.opening.embassies
    if setup == "random":
        free = {
            (s, row): chance.sample(letters, len(letters)) for s in variant.by_slice for row, letters in ROWS.items()
        }
        setup = {
            power: [space[:2] + (free[s, value(space)].pop() if value(space) else "z") for s, space in spaces.items()]
            for power, spaces in usual.items()
        }
    elif isinstance(setup, str):
        setup = _setup_table(variant, setup)
    given = read_position(variant, {"embassies": {**variant.opening.to_dict()["embassies"], **setup}}).embassies
    for power, spaces in usual.items():
        for slice_, space in spaces.items():
            chosen = given.get(power, {}).get(slice_, "")
            if chosen[:2] != space[:2]:
                raise PositionError(
                    f"{power} starts with Favor {value(space)} in the slice {slice_} (§11.2); "
                    f"this setup gives it {chosen or 'no embassy there'}"
                )
    return position._replace(embassies={power: given[power] for power in position.embassies})


def _setup_table(variant: Variant, text: str) -> dict[str, list[str]]:
    """A line for each power: its name, then its spaces. Lines that name no space are titles."""
    names, setup = lexicon(variant), dict[str, list[str]]()
    for number, raw in enumerate(text.splitlines(), 1):
        keys = [key for key in LineParser(names, raw.partition("#")[0][:500]).keys if key.isalnum()]
        spaces = [space for key in keys if (space := names.space(key))]
        if not spaces and not any(re.fullmatch(r"[a-z][0-9][a-z]", key) for key in keys):
            continue
        named = next((found for at in range(len(keys)) if (found := names.power(keys, at, players=True))), None)
        if named is None or len(spaces) != len(variant.by_slice) or named[0] in setup:
            raise PositionError(f"line {number} of the Favor setup: write each power once, then its five spaces")
        setup[named[0]] = spaces
    if not setup:
        raise PositionError("the Favor setup is 'default', 'random', or lines such as 'PO N1q U2m I1s B1r R1p'")
    return setup
