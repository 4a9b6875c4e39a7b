"""Asking for a break, and agreeing to one."""

from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from discord import ButtonStyle, app_commands, ui

from raspad import RaspadError
from raspad.discord.buttons import action
from raspad.discord.games import which_game
from raspad.discord.player.common import as_anyone, as_player, escaped_lines, matching
from raspad.discord.replies import completion, reply
from raspad.discord.work import Interaction
from raspad.hosting import MemberVisit, StateReply, Visit, breaks_in_words, moment_in_words, read_moment

DAYS_OFFERED = 60
MOST_REQUESTS_SHOWN = 10


def break_buttons(game_id: str, state: StateReply) -> list[ui.Button[Any]]:
    """Make an Agree button for each request for a break, and one to play on. They suit any player."""
    requests = state.breaks.requests[:MOST_REQUESTS_SHOWN] if state.breaks else []
    buttons = []
    for request in requests:
        until = moment_in_words(request.until, state.settings.time_zone)
        label = "Agree" if len(requests) == 1 else f"Agree: {until}"
        buttons.append(agree.button(label, game_id, repr(request.until), style=ButtonStyle.primary))
    if requests or (state.pause and state.pause.reason == "break"):
        buttons.append(play_on.button("Play on", game_id))
    return buttons


@completion
async def _days(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    state = await as_anyone(interaction, await which_game(interaction), Visit.state)
    zone = state.settings.time_zone
    this_hour = datetime.fromtimestamp(state.now, ZoneInfo(zone)).replace(minute=0)
    days = (this_hour + timedelta(days=days) for days in range(1, DAYS_OFFERED))
    by_words = {moment_in_words(day.timestamp(), zone): f"{day:%Y-%m-%d %H:%M}" for day in days}
    return [
        app_commands.Choice(name=words, value=day) for words, day in by_words.items() if matching(typed, [words, day])
    ]


@app_commands.command(name="break", description="Ask the table for a break, or see who wants one.")
@app_commands.describe(until="When it ends, in the game's time zone, such as 2027-05-06 19:00")
@app_commands.autocomplete(until=_days)
async def break_(interaction: Interaction, until: str | None = None) -> None:
    game_id = await which_game(interaction)

    def ask(member: MemberVisit) -> None:
        if until is not None:
            member.ask_for_break(read_moment(until, member.state().settings.time_zone))

    await as_player(interaction, game_id, ask, write=until is not None)
    await _show_requests(interaction, game_id)


@action("break.agree")
async def agree(interaction: Interaction, game_id: str, until: str) -> None:
    def wish(member: MemberVisit) -> None:
        breaks = member.state().breaks
        if breaks is None or float(until) not in (request.until for request in breaks.requests):
            raise RaspadError("that request for a break is no longer open; nothing was changed")
        member.ask_for_break(float(until))

    await as_player(interaction, game_id, wish)
    await _show_requests(interaction, game_id)


@action("break.play_on")
async def play_on(interaction: Interaction, game_id: str) -> None:
    await as_player(interaction, game_id, lambda member: member.ask_for_break(None))
    await _show_requests(interaction, game_id)


async def _show_requests(interaction: Interaction, game_id: str) -> None:
    """Show how things stand. A break starts as the wish is committed, so this reads the game again."""
    variant, state = await as_anyone(interaction, game_id, lambda visit: (visit.variant, visit.state()))
    await reply(interaction, escaped_lines(breaks_in_words(variant, state)), controls=break_buttons(game_id, state))
