"""Keeps track of the powers that change hands, so that each is announced and each player keeps their own years."""

from collections.abc import Sequence

from raspad.game.gm.roster import name_key
from raspad.model.phase import Phase
from raspad.model.roster import Player, Replacement, Roster
from raspad.model.variant import Variant


def after_change(recorded: Sequence[Replacement], old: Roster, new: Roster, phase: Phase) -> tuple[Replacement, ...]:
    """Add the replacements that a new roster makes. Several changes to one seat within a phase count as one."""
    replacements = list(recorded)
    for power in {**old, **new}:
        leaver, comer = old.get(power, Player("")), new.get(power, Player(""))
        own = [entry for entry in replacements if entry.power == power]
        if _is_same_person(leaver, comer):
            replacements = [_renamed(entry, power, leaver.name, comer.name) for entry in replacements]
        elif leaver.name or own:  # naming a seat's player for the first time replaces nobody
            unplayed = [entry for entry in own if entry.phase >= phase]
            former = unplayed[0].former if unplayed else leaver.name
            replacements = [entry for entry in replacements if entry not in unplayed]
            if name_key(former) != name_key(comer.name):
                replacements.append(Replacement(power, phase, former, comer.name))
    return tuple(replacements)


def _is_same_person(one: Player, other: Player) -> bool:
    """Return whether two entries share a name or a handle. A handle is only ever one person's."""
    ones, others = ({name_key(word) for word in (player.name, *player.handles)} for player in (one, other))
    return bool(ones & others)


def _renamed(entry: Replacement, power: str, old: str, new: str) -> Replacement:
    return entry._replace(successor=new) if (entry.power, entry.successor) == (power, old) else entry


def announcements(variant: Variant, replacements: Sequence[Replacement], phase: Phase) -> list[str]:
    """Announce the replacements made in this phase. Nobody is named, since a game may be anonymous."""
    return [
        f"{variant.powers[entry.power].name} has {'a new' if entry.successor else 'no'} player "
        f"from {variant.title(phase)}."
        for entry in replacements
        if entry.phase == phase
    ]


def player_in(roster: Roster, replacements: Sequence[Replacement], power: str, phase: Phase) -> str:
    """Return the name of whoever played a power in that phase, or an empty string."""
    later = (entry.former for entry in replacements if entry.power == power and entry.phase > phase)
    return next(later, roster.get(power, Player("")).name)
