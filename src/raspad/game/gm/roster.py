"""Assigns people to seats, either as a GM's list gives them or by a deal."""

import random
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from raspad.game.gm.dealing import deal
from raspad.game.gm.roster_file import Entry
from raspad.model.errors import RaspadError
from raspad.model.frozen import FrozenDict
from raspad.model.phase import Phase
from raspad.model.roster import Player, Roster
from raspad.model.variant import Variant

Side = tuple[str, ...]  # the powers of one seat


class Seating:
    """The seats of a game in one phase. A power that a coin toss has yet to place is in none of them."""

    def __init__(self, variant: Variant, phase: Phase) -> None:
        self.variant = variant
        self.sides = variant.sides(phase)

    def side_of(self, power: str) -> Side:
        for side in self.sides:
            if power in side:
                return side
        when = " yet" if power == self.variant.setup.joiner else ""
        raise RaspadError(f"nobody plays {self.variant.powers[power].name} in this game{when}")

    def seated(self, roster: Mapping[str, Player]) -> dict[Side, Player]:
        """Map each taken seat to its player. A seat includes any power that joined it after the roster was made."""
        return {side: roster[power] for side in self.sides for power in side if power in roster}

    def listed(self, entries: Iterable[Entry]) -> dict[Side, Player]:
        """Seat people as the entries list them.

        Naming one power takes its whole seat; a power with no name is left open.
        """
        seats: dict[Side, Player] = {}
        for entry in entries:
            if not entry.powers:
                raise RaspadError(f"line {entry.line}: {entry.player.name} has no power; give one, or use --deal")
            if not entry.player.name and not entry.player.handles:
                continue
            player = _named_player(entry)
            for side in map(self.side_of, entry.powers):
                holder = seats.get(side, player)
                if name_key(holder.name) != name_key(player.name):
                    both = f"{holder.name} and {player.name}"
                    raise RaspadError(f"line {entry.line}: {', '.join(side)} is given to both {both}")
                seats[side] = Player(holder.name, tuple(dict.fromkeys([*holder.handles, *player.handles])))
        return seats

    def dealt(
        self, entries: Iterable[Entry], pins: Iterable[tuple[str, str]], chance: random.Random
    ) -> dict[Side, Player]:
        """Deal the seats, taking each entry's powers as wishes.

        A pin is a power, and the name or handle of its player.
        """
        people: dict[str, Player] = {}
        wishes = {}
        for entry in entries:
            player = _named_player(entry)
            if name_key(player.name) in map(name_key, people):
                raise RaspadError(f"line {entry.line}: {player.name} is listed twice")
            people[player.name] = player
            wishes[player.name] = [self._seat_of(power) for power in entry.powers]
        pinned = {}
        for power, who in pins:
            person = _find(people.values(), who).name
            if person in pinned:
                raise RaspadError(f"{person} is pinned twice")
            pinned[person] = self._seat_of(self.variant.player(power))
        seats = deal([side[0] for side in self.sides], wishes, pinned, chance)
        return {self.side_of(seat): people[person] for person, seat in seats.items()}

    def _seat_of(self, power: str) -> str:
        """Return the name of this power's seat in a deal, which is the seat's first power."""
        return self.side_of(power)[0]


def roster_of(seats: Mapping[Side, Player]) -> Roster:
    """Make a roster from the seats. Refuse a handle that two people share, since its messages could be from either."""
    owners: dict[str, str] = {}
    for player in seats.values():
        for handle in (player.name, *player.handles):
            owner = owners.setdefault(name_key(handle), player.name)
            if name_key(owner) != name_key(player.name):
                raise RaspadError(f"{owner} and {player.name} both go by {handle!r}; a handle must be one person's")
    return FrozenDict({power: player for side, player in seats.items() for power in side})


def wish_granted(entries: Sequence[Entry], side: Side, player: Player) -> int | None:
    """Return which of this player's wishes the seat was, counting from 1, or None."""
    (wishes,) = [entry.powers for entry in entries if entry.player == player]
    return next((rank for rank, power in enumerate(wishes, start=1) if power in side), None)


def _named_player(entry: Entry) -> Player:
    if not entry.player.name:
        raise RaspadError(f"line {entry.line}: the player's name is missing")
    return entry.player


def _find(people: Iterable[Player], who: str) -> Player:
    for player in people:
        if name_key(who) in map(name_key, (player.name, *player.handles)):
            return player
    raise RaspadError(f"{who[:40]!r} is pinned, but is not in the list of players")


def name_key(handle: str) -> str:
    return unicodedata.normalize("NFKC", handle).strip().removeprefix("@").casefold()


def with_joiner(roster: Roster, variant: Variant, phase: Phase) -> Roster:
    """Give the power that joins a side by coin toss to that side's player."""
    joiner = variant.setup.joiner
    for side, player in Seating(variant, phase).seated(roster).items():
        if joiner in side:
            return roster.with_item(joiner, player)
    return roster
