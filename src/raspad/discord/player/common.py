"""What the players' commands share: opening a game, and naming powers."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from raspad.discord.games import which_game
from raspad.discord.replies import completion
from raspad.discord.text import escape
from raspad.discord.work import Interaction, account_of, call, in_thread
from raspad.hosting import Caller, MemberVisit, Venues, Visit
from raspad.model.variant import Variant

R = TypeVar("R")


async def as_anyone(interaction: Interaction, game_id: str, work: Callable[[Visit], R]) -> R:
    """Read a game as the caller may see it, whoever they are."""

    def visit(caller: Caller) -> R:
        with caller.visit(game_id) as opened:
            return work(opened)

    return await call(interaction, visit)


async def as_player(
    interaction: Interaction, game_id: str, work: Callable[[MemberVisit], R], *, write: bool = True
) -> R:
    """Open a game as the caller's seat. Anyone who has none is refused."""

    def visit(caller: Caller) -> R:
        with caller.as_member(game_id, write=write) as opened:
            return work(opened)

    return await call(interaction, visit)


async def press_notice(interaction: Interaction, game_id: str) -> str | None:
    """Give the words that must stand beside a message being written, if the game has any."""
    return await as_anyone(interaction, game_id, lambda visit: visit.state().press_notice)


async def is_gm_with_no_seat(interaction: Interaction, game_id: str) -> bool:
    venue, account = await in_thread(Venues(interaction.client.host).of_game, game_id), account_of(interaction)
    return venue is not None and venue.gm == account and account not in (*venue.players.values(), *venue.joiners)


def escaped_lines(sentences: Iterable[str | None]) -> str:
    """Put each sentence on a line of its own, and leave out those that are missing."""
    return "\n".join(escape(sentence) for sentence in sentences if sentence)


def names_in(text: str) -> list[str]:
    """Split a list of names at its commas."""
    return [name.strip() for name in text.split(",") if name.strip()]


def matching(typed: str, names: Iterable[str]) -> list[str]:
    """List the names that hold the typed text, with those that begin with it first."""
    wanted = typed.strip().casefold()
    found = [name for name in names if wanted in name.casefold()]
    return sorted(found, key=lambda name: not name.casefold().startswith(wanted))


async def variant_of(interaction: Interaction) -> Variant:
    return await as_anyone(interaction, await which_game(interaction), lambda visit: visit.variant)


async def power_names(interaction: Interaction) -> list[str]:
    variant = await variant_of(interaction)
    return [variant.powers[power].name for power in variant.players]


def with_last_completed(typed: str, names: Iterable[str]) -> list[str]:
    """Complete the last name of a list."""
    earlier, _, last = typed.rpartition(",")
    chosen = names_in(earlier)
    return [", ".join([*chosen, name]) for name in matching(last, names) if name not in chosen]


@completion
async def one_power(interaction: Interaction, typed: str) -> list[str]:
    return matching(typed, await power_names(interaction))


@completion
async def several_powers(interaction: Interaction, typed: str) -> list[str]:
    return with_last_completed(typed, await power_names(interaction))
