"""Private threads, in which a group of players negotiates.

A thread's id is stored in the game's venue. Its key names each seat with the account that was let in for it, as in
`@talk:PO=12,UK=34`, because Discord lists a thread's members only to a bot with a privileged intent.
"""

import asyncio
import logging
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

import discord
from discord import app_commands

from raspad import RaspadError
from raspad.discord.games import which_game
from raspad.discord.player.common import as_player, names_in, several_powers
from raspad.discord.replies import post, reply
from raspad.discord.text import escape, shortened
from raspad.discord.work import Interaction, in_thread
from raspad.hosting import Caller, DiscordIds, MemberVisit, Venue, VenueOutbox, Venues
from raspad.report.sections import names

if TYPE_CHECKING:
    from raspad.discord.bot import RaspadBot

KEY_PREFIX = "@talk:"
SECONDS_BETWEEN_CHECKS = 10
LONGEST_NAME = 100
OTHER_READERS = "Whoever can manage this server or its threads can read it too."
NO_PERMISSION = (
    "The bot cannot keep this game's private threads up to date, so a replaced player may still read one. "
    "In the game's channel, give it View Channel, Manage Threads and Send Messages in Threads."
)

logger = logging.getLogger(__name__)


class Group(NamedTuple):
    """The seats that share a thread."""

    thread: int
    accounts: Mapping[str, str]  # by seat; empty for a seat for which nobody is in it

    @property
    def key(self) -> str:
        return KEY_PREFIX + ",".join(f"{seat}={account}" for seat, account in self.accounts.items())


def _groups(venue: Venue) -> Iterator[Group]:
    for key, ids in venue.ids.items():
        if key.startswith(KEY_PREFIX) and ids.channel:
            pairs = (pair.rpartition("=") for pair in key.removeprefix(KEY_PREFIX).split(","))
            yield Group(ids.channel, {seat: account for seat, _, account in pairs})


def _left_out_of_threads(member: MemberVisit, seats: list[str]) -> Iterator[str]:
    """Say what a thread does not reach, since Raspad never reads one."""
    state = member.state()
    if programs := [seat.powers[0] for seat in state.table if seat.by_program and seat.powers[0] in seats]:
        yield f"A program plays {names(member.variant, programs)}, and reads only /press and /propose."
    if state.press_notice:
        yield "Raspad does not store it, so the export of press after the game leaves it out."


class ThreadKeeper:
    """Opens threads, and keeps each to the present players of its seats. It locks them while press is closed."""

    def __init__(self, bot: "RaspadBot") -> None:
        self._bot = bot
        self._venues = Venues(bot.host)
        self._one_at_a_time = asyncio.Lock()
        self._is_locked: dict[int, bool] = {}  # by thread, as last seen

    async def open(self, game_id: str, seats: Iterable[str], title: str, caller: int) -> int:
        """Find or make this group's thread, and give its id. A caller who had left it is let in again."""
        nobody = dict.fromkeys(seats, "")
        async with self._one_at_a_time:
            venue = await in_thread(self._venues.of_game, game_id)
            assert venue
            for group in _groups(venue):
                if group.accounts.keys() == nobody.keys() and (found := await self._mend(venue, group, locked=False)):
                    if found.archived:
                        await found.edit(archived=False)
                    await found.add_user(discord.Object(caller))
                    return found.id
            home = await self._bot.fetch_channel(venue.home)
            if not isinstance(home, discord.TextChannel):
                raise RaspadError("this game's channel cannot hold private threads; use /press")
            thread = await home.create_thread(
                name=shortened(title, LONGEST_NAME),
                type=discord.ChannelType.private_thread,
                invitable=False,
                auto_archive_duration=10080,  # a week, in minutes
            )
            group = Group(thread.id, nobody)
            await in_thread(self._venues.save_ids, game_id, group.key, DiscordIds(thread.id))
            await self._mend(venue, group, locked=False)
            await post(thread, f"This thread is private. {OTHER_READERS}")
            return thread.id

    async def check_all(self) -> None:
        async with self._one_at_a_time:
            for venue in await in_thread(self._venues.all):
                groups = list(_groups(venue))
                locked = bool(groups) and await in_thread(self._is_press_closed, venue.game)
                troubles = []
                for group in groups:
                    if group == _as_now_seated(venue, group) and self._is_locked.get(group.thread) == locked:
                        continue
                    try:
                        await self._mend(venue, group, locked=locked)
                    except discord.Forbidden:
                        troubles.append(NO_PERMISSION)
                        break
                    except discord.HTTPException as error:
                        logger.warning("A private thread of %s could not be kept up: %s", venue.game, error)
                await in_thread(VenueOutbox(self._bot.host).tell_gm_once, venue.game, "threads", troubles)

    def _is_press_closed(self, game_id: str) -> bool:
        with suppress(RaspadError), Caller(self._bot.host, None).visit(game_id) as visit:
            return visit.state().press_closed is not None
        return False  # the game is damaged, which must not hold up the others' threads

    async def _mend(self, venue: Venue, group: Group, *, locked: bool) -> discord.Thread | None:
        """Bring a thread's members and its lock up to date, and return it. None if it has been deleted."""
        try:
            thread = await self._bot.fetch_channel(group.thread)
        except discord.NotFound:
            await in_thread(self._venues.save_ids, venue.game, group.key, DiscordIds())
            return None
        assert isinstance(thread, discord.Thread)
        seated = _as_now_seated(venue, group)
        if thread.locked != locked or (thread.archived and seated != group):
            await thread.edit(archived=False, locked=locked)  # Discord changes nothing in an archived thread
        self._is_locked[thread.id] = locked
        if seated != group:
            before, now = (set(filter(None, each.accounts.values())) for each in (group, seated))
            for change, accounts in ((thread.remove_user, before - now), (thread.add_user, now - before)):
                for account in accounts:
                    with suppress(discord.NotFound):  # they have left the server
                        await change(discord.Object(account))
            await in_thread(self._venues.save_ids, venue.game, seated.key, DiscordIds(thread.id))
            await in_thread(self._venues.save_ids, venue.game, group.key, DiscordIds())
        return thread


def _as_now_seated(venue: Venue, group: Group) -> Group:
    return Group(group.thread, {seat: venue.players.get(seat, "") for seat in group.accounts})


def add_to(bot: "RaspadBot") -> None:
    keeper = ThreadKeeper(bot)

    @bot.tree.command(description="Open a private thread with other players.")
    @app_commands.describe(powers="Their powers, with commas between them")
    @app_commands.autocomplete(powers=several_powers)
    async def talk(interaction: Interaction, powers: str) -> None:
        game_id = await which_game(interaction)
        venue = await in_thread(Venues(bot.host).of_game, game_id)

        def gather(member: MemberVisit) -> tuple[list[str], str, list[str]]:
            seats = member.group_with(names_in(powers))
            if elsewhere := [seat for seat in seats if venue is None or seat not in venue.players]:
                raise RaspadError(f"nobody on Discord plays {names(member.variant, elsewhere)}; use /press or /propose")
            return seats, names(member.variant, seats), list(_left_out_of_threads(member, seats))

        seats, title, remarks = await as_player(interaction, game_id, gather, write=False)
        try:
            thread = await keeper.open(game_id, seats, title, interaction.user.id)
        except (discord.Forbidden, discord.NotFound):
            raise RaspadError(
                "the bot cannot open a thread in the game's channel. Ask the GM to run /new there"
            ) from None
        await reply(interaction, " ".join([f"Your thread is <#{thread}>.", OTHER_READERS, *map(escape, remarks)]))

    bot.every(SECONDS_BETWEEN_CHECKS, keeper.check_all)
