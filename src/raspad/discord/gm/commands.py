"""Declares the subcommands of /gm."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from raspad import RaspadError
from raspad.discord.games import which_game
from raspad.discord.gm import completions
from raspad.discord.gm.asking import ask
from raspad.discord.gm.views import settings_in_markdown, view_of_game, who_is_awaited
from raspad.discord.replies import reply
from raspad.discord.work import Interaction, call

# A command must fit in an embed's footer, which holds 2,048 characters.
LongText = Range[str, 1, 2000]
ShortText = Range[str, 1, 100]
A_MOMENT = "In the game's time zone, as in 2027-05-06 19:00"

gm = app_commands.Group(name="gm", description="For the game's GM. Each command asks before it changes anything.")


@gm.command(description="See who is awaited, and how the clock stands.")
async def waiting(interaction: Interaction) -> None:
    game = await call(interaction, view_of_game, await which_game(interaction))
    await reply(interaction, "\n".join(who_is_awaited(game)))


@gm.command(description="Deal the seats now. Bots take the empty ones.")
async def start(interaction: Interaction) -> None:
    await ask(interaction, "start")


@gm.command(description="Look at everyone's orders and open questions, so that none holds up a judging. It is logged.")
async def orders(interaction: Interaction) -> None:
    await ask(interaction, "orders")


@gm.command(description="See what judging now would bring. It is logged.")
async def preview(interaction: Interaction) -> None:
    await ask(interaction, "preview")


@gm.command(description="Judge this phase now.")
@app_commands.describe(note="A word for the report")
async def judge(interaction: Interaction, note: LongText | None = None) -> None:
    await ask(interaction, "judge", note=note)


@gm.command(description="Take back the last phase, edit or ending.")
@app_commands.describe(lock="Lock a phase's orders as they were (the default)")
async def undo(interaction: Interaction, lock: bool = True) -> None:
    await ask(interaction, "undo", lock=lock)


@gm.command(description="Unlock the orders that an undo locked.")
async def reopen(interaction: Interaction) -> None:
    await ask(interaction, "reopen")


@gm.command(description="Stop the clock.")
@app_commands.describe(until=A_MOMENT)
async def pause(interaction: Interaction, until: ShortText | None = None) -> None:
    await ask(interaction, "pause", until=until)


@gm.command(description="Start the clock again.")
async def resume(interaction: Interaction) -> None:
    await ask(interaction, "resume")


@gm.command(name="break", description="Grant a break. With no time, end the break or turn down the requests for one.")
@app_commands.describe(until=A_MOMENT)
async def decide_on_break(interaction: Interaction, until: ShortText | None = None) -> None:
    await ask(interaction, "break", until=until)


@gm.command(description="Put this phase's deadline back.")
@app_commands.describe(hours="By how many hours")
async def extend(interaction: Interaction, hours: Range[float, 0.01, 8760.0]) -> None:
    await ask(interaction, "extend", hours=f"{hours:g}")


@gm.command(description="Set or remove this phase's deadline.")
@app_commands.describe(at=f"{A_MOMENT}, or none")
async def deadline(interaction: Interaction, at: ShortText) -> None:
    await ask(interaction, "deadline", at=at)


@gm.command(description="Correct the position, or change a house rule.")
@app_commands.describe(edits="As in: move War Poz; add PO A Gda; owner Lvi UK; rule victory 25")
async def edit(interaction: Interaction, edits: LongText) -> None:
    await ask(interaction, "edit", edits=";".join(line for line in edits.splitlines() if line.strip()))


@gm.command(description="Add or remove a border.")
@app_commands.describe(change="What to do", place="One side", other="The other side", by="Who may cross a new border")
@app_commands.autocomplete(place=completions.places, other=completions.places)
async def border(
    interaction: Interaction,
    change: Literal["add", "remove"],
    place: ShortText,
    other: ShortText,
    by: Literal["army", "fleet", "both"] | None = None,
) -> None:
    await ask(interaction, "edit", edits=f"{change} border {place} {other} {by or ''}")


@gm.command(description="Give a seat to a member or a bot, or offer it to anyone.")
@app_commands.describe(power="The seat", member="Its new player", instead="If no member is named")
@app_commands.autocomplete(power=completions.seats)
@app_commands.choices(
    instead=[
        Choice(name="Give it to a bot", value="bot"),
        Choice(name="Offer it to anyone in this server", value="offer"),
        Choice(name="Withdraw the offer", value="withdraw"),
    ]
)
async def replace(
    interaction: Interaction, power: ShortText, member: discord.User | None = None, instead: str | None = None
) -> None:
    if (member is None) == (instead is None):
        raise RaspadError("give either a member, or what to do instead")
    if member is None:
        await ask(interaction, "replace", power=power, instead=instead)
    elif member.bot or not isinstance(member, discord.Member):
        raise RaspadError("name a person who is in the game's Discord server, and give the command there")
    else:
        await ask(interaction, "replace", power=power, member=member.display_name, account=member.id)


@gm.command(description="End the game in a draw between the survivors, or with a concession.")
@app_commands.describe(winner="The power that the others concede to")
@app_commands.autocomplete(winner=completions.survivors)
async def end(interaction: Interaction, winner: ShortText | None = None) -> None:
    await ask(interaction, "end", winner=winner)


@gm.command(description="After the end, show everyone each phase's votes.")
async def reveal(interaction: Interaction) -> None:
    await ask(interaction, "reveal")


@gm.command(description="See the settings, or change one.")
@app_commands.describe(
    setting="The one to change",
    value="On or off, a number, a time zone, or a schedule such as Mon Thu 19:00",
    restart_clock="Start this phase's clock afresh",
)
@app_commands.autocomplete(setting=completions.settings, value=completions.setting_values)
async def settings(
    interaction: Interaction,
    setting: ShortText | None = None,
    value: ShortText | None = None,
    restart_clock: bool = False,
) -> None:
    if (setting is None) != (value is None):
        raise RaspadError("give both a setting and its value")
    if setting or restart_clock:
        await ask(interaction, "settings", setting=setting, value=value, restart_clock=restart_clock or None)
    else:
        await reply(interaction, await call(interaction, settings_in_markdown, await which_game(interaction)))


@gm.command(description="Put the game away. Commands outside its own channels then mean your other games.")
async def archive(interaction: Interaction) -> None:
    await ask(interaction, "archive")


@gm.command(description="Take the game out of the archive. Give this in one of its channels.")
async def restore(interaction: Interaction) -> None:
    await ask(interaction, "restore")
