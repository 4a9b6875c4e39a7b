"""Works out which game an interaction means."""

from collections.abc import Sequence

import discord

from raspad import RaspadError
from raspad.discord.buttons import TOO_OLD, action, chosen
from raspad.discord.replies import LONGEST_CHOICE, MOST_CHOICES, reply, update
from raspad.discord.text import escape, shortened
from raspad.discord.work import Interaction, account_of, in_thread, waiting_for_caller
from raspad.hosting import NotFoundError, Venue, Venues

LONGEST_QUESTION = 120  # seconds for which a command waits to be told its game

_open_questions: dict[tuple[int, str], Sequence[Venue]] = {}  # by user and interaction


async def which_game(interaction: Interaction) -> str:
    """Give the id of the channel's game, or else of the caller's only game here. If there are several, ask."""
    channel = interaction.channel
    channel_id = channel.parent_id if isinstance(channel, discord.Thread) else interaction.channel_id
    venues = Venues(interaction.client.host)
    games = await in_thread(_candidates, venues, interaction.guild_id, channel_id, account_of(interaction))
    if len(games) == 1:
        return games[0].game
    if games and interaction.type is not discord.InteractionType.autocomplete:
        return await _ask(interaction, games[:MOST_CHOICES])
    if interaction.guild_id is None:
        raise NotFoundError("you are in no game; join one in its Discord server")
    raise NotFoundError("this Discord server has no game; /new makes one")


def _candidates(venues: Venues, server: int | None, channel: int | None, account: str) -> list[Venue]:
    """List the games that may be meant. Someone who is in none of a server's games may be watching any."""
    games = venues.of_account(account)
    if server is not None:
        if channel is not None and (here := venues.in_channel(channel)):
            return [here]
        games = [venue for venue in games if venue.server == server] or venues.in_server(server)
    return [venue for venue in games if not venue.archived] or games


async def _ask(interaction: Interaction, games: Sequence[Venue]) -> str:
    question = (interaction.user.id, str(interaction.id))
    options = [_option(interaction, venue) for venue in games]
    await reply(interaction, "Which game is this for?", controls=[_answer.select("Game", options, interaction.id)])
    _open_questions[question] = games
    try:
        with waiting_for_caller(interaction):
            _, game_id = await interaction.client.wait_for(
                "game_chosen", check=lambda answered, _: answered == question, timeout=LONGEST_QUESTION
            )
    except TimeoutError:
        raise RaspadError("no game was chosen, so nothing was done") from None
    finally:
        del _open_questions[question]
    return str(game_id)


def _option(interaction: Interaction, venue: Venue) -> discord.SelectOption:
    """Describe a game by its home channel too, since two may have one name."""
    home = interaction.client.get_channel(venue.home)
    where = f"#{home.name} in {home.guild.name}" if isinstance(home, discord.abc.GuildChannel) else None
    return discord.SelectOption(
        label=shortened(venue.name, LONGEST_CHOICE),
        value=venue.game,
        description=where and shortened(where, LONGEST_CHOICE),
    )


@action("game")
async def _answer(interaction: Interaction, asked_in: str) -> None:
    question = (interaction.user.id, asked_in)
    picked = [venue for venue in _open_questions.get(question, ()) if venue.game in chosen(interaction)]
    if not picked:
        raise RaspadError(TOO_OLD)
    await update(interaction, f"Game: {escape(picked[0].name)}")
    interaction.client.dispatch("game_chosen", question, picked[0].game)
