"""Applies the chosen Favor Map setup at the start of a game (§11.2)."""

import random
import re
from collections.abc import Mapping, Sequence

from raspad.model.errors import PositionError, RaspadError, reading_field
from raspad.model.favor_map import ROWS, Space
from raspad.model.frozen import EMPTY, FrozenDict
from raspad.model.position import Embassies, Position
from raspad.model.variant import Variant
from raspad.notation.lexicon import Lexicon, lexicon
from raspad.notation.tokens import words_of
from raspad.variants.position_data import read_position
from raspad.variants.spellings import power_spellings

SpacesByPower = Mapping[str, Sequence[str]]
_LONGEST_LINE = 500  # characters; the rest is not read
_LIKE_A_SPACE = re.compile(r"[a-z][0-9][a-z]")


@reading_field("favor")
def favor_setup(variant: Variant, position: Position, setup: str | SpacesByPower, chance: random.Random) -> Position:
    """Place the embassies. `setup` is `random`, a text with a line for each power, or each power's spaces."""
    if variant.favor_map is None:
        raise RaspadError(f"{variant.name} has no Favor Map")
    if setup == "random":
        setup = _drawn_at_random(variant, chance)
    elif isinstance(setup, str):
        setup = _read_lines(variant, setup)
    embassies = _over_the_usual(variant, setup)
    _check_favor(variant, embassies)
    # An eliminated power has no embassies (§4.1).
    return position._replace(embassies=FrozenDict({power: embassies[power] for power in position.embassies}))


def _drawn_at_random(variant: Variant, chance: random.Random) -> SpacesByPower:
    """Draw a random setup: each embassy stays in its row, and takes a free hex there."""
    free_letters = {}
    for slice_ in variant.by_slice:
        for favor, letters in ROWS.items():
            free_letters[slice_, favor] = chance.sample(letters, len(letters))

    def drawn(usual: Space) -> Space:
        if usual.is_perimeter:
            return usual
        return Space.of(usual.slice, usual.favor, free_letters[usual.slice, usual.favor].pop())

    return {power: [drawn(space) for space in held.values()] for power, held in variant.opening.embassies.items()}


def _over_the_usual(variant: Variant, setup: SpacesByPower) -> Embassies:
    """Read a setup into embassies. A power that the setup leaves out keeps its usual spaces."""
    players = power_spellings(variant.powers[power] for power in variant.players)
    named = {players.id_of(str(name)) for name in setup}
    left_out = {power: variant.powers[power].embassies for power in variant.players if power not in named}
    return read_position(variant, {"embassies": {**left_out, **setup}}).embassies


def _check_favor(variant: Variant, embassies: Embassies) -> None:
    """Refuse a setup unless it gives each power its starting Favor values (§11.2)."""
    for power, held in variant.opening.embassies.items():
        for slice_, usual in held.items():
            chosen = embassies.get(power, EMPTY).get(slice_)
            if chosen is None or chosen.favor != usual.favor:
                raise PositionError(
                    f"{power} starts with Favor {usual.favor} in the slice {slice_} (§11.2); "
                    f"this setup gives it {chosen or 'no embassy there'}"
                )


def _read_lines(variant: Variant, text: str) -> SpacesByPower:
    """Read a setup with a line for each power: its name, then its spaces. A line with no space is a title."""
    names = lexicon(variant)
    setup: dict[str, Sequence[str]] = {}
    for number, line in enumerate(text.splitlines(), 1):
        uncommented, _, _ = line.partition("#")
        words = words_of(uncommented[:_LONGEST_LINE])
        spaces = [space for word in words if (space := names.space(word))]
        if not spaces and not any(map(_LIKE_A_SPACE.fullmatch, words)):
            continue
        power = _first_player(names, words)
        if power is None or power in setup or len(spaces) != len(variant.by_slice):
            raise PositionError(f"line {number} of the Favor setup: write each power once, then its five spaces")
        setup[power] = spaces
    if not setup:
        raise PositionError("the Favor setup is 'default', 'random', or lines such as 'PO N1q U2m I1s B1r R1p'")
    return setup


def _first_player(names: Lexicon, words: Sequence[str]) -> str | None:
    for at in range(len(words)):
        if found := names.power(words, at, players=True):
            power, _ = found
            return power
    return None
