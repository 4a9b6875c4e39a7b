"""Resigning, seeking a substitute, and coming back from an absence."""

from typing import Any

from discord import ButtonStyle, app_commands, ui

from raspad.discord.buttons import action
from raspad.discord.games import which_game
from raspad.discord.player.common import as_player, escaped_lines
from raspad.discord.player.links import web_link
from raspad.discord.replies import reply, update
from raspad.discord.work import Interaction
from raspad.hosting import MemberVisit
from raspad.report.sections import names

_PRESENT = "You count as present."


@app_commands.command(description="Give up your seat, or ask for a substitute. It asks first.")
async def resign(interaction: Interaction) -> None:
    def ask(member: MemberVisit) -> tuple[str, list[ui.Button[Any]]]:
        state, seat = member.state(), member.visitor.name
        member.require_phase(state.phase)
        assert state.you
        attendance = state.you.attendance
        lines = [
            f"Resign as {names(member.variant, member.visitor.powers)}? You cannot take this back.",
            attendance.if_you_leave,
        ]
        buttons = [give_up.button("Resign for good", member.id, member.version, seat, style=ButtonStyle.danger)]
        if attendance.wants_substitute:
            lines.append("You have asked for a substitute.")
            buttons.append(keep_seat.button("Keep my seat", member.id, seat))
        else:
            lines.append(f"Or ask for a substitute, and the table is told. {attendance.if_substituted}")
            buttons.append(seek_substitute.button("Ask for a substitute", member.id, seat))
        return escaped_lines(lines), buttons

    text, controls = await as_player(interaction, await which_game(interaction), ask, write=False)
    await reply(interaction, text, controls=controls)


@action("seat.resign")
async def give_up(interaction: Interaction, game_id: str, version: str, seat: str) -> None:
    def leave(member: MemberVisit) -> None:
        member.controlled_power(seat)
        member.require_version(int(version))
        member.resign()

    await as_player(interaction, game_id, leave)
    await update(interaction, "You have resigned.")


@action("seat.substitute")
async def seek_substitute(interaction: Interaction, game_id: str, seat: str) -> None:
    def invite(member: MemberVisit) -> str:
        member.controlled_power(seat)
        return member.ask_for_substitute()

    link = web_link(interaction, game_id, await as_player(interaction, game_id, invite))
    text = "Your seat is on offer. Anyone can take it from the game's public channel."
    if link:
        text += f"\nFor someone who is not on Discord, pass on this invitation: {link}"
    await update(interaction, text, controls=[keep_seat.button("Keep my seat", game_id, seat)])


@action("seat.keep")
async def keep_seat(interaction: Interaction, game_id: str, seat: str) -> None:
    def stay(member: MemberVisit) -> None:
        member.controlled_power(seat)
        member.keep_seat()

    await as_player(interaction, game_id, stay)
    await update(interaction, "You no longer ask for a substitute.")


@app_commands.command(description="Say that you are back, after an absence or in place of your program.")
async def back(interaction: Interaction) -> None:
    def take_over(member: MemberVisit) -> str:
        state = member.state()
        had_program = any(seat.by_program for seat in state.table if member.visitor.name in seat.powers)
        if had_program:
            member.declare_program(None)
        if not (had_program and state.outcome):
            member.come_back()
        return "The table is told that a program no longer plays your seat." if had_program else _PRESENT

    await reply(interaction, await as_player(interaction, await which_game(interaction), take_over))


async def _come_back(interaction: Interaction, game_id: str) -> None:
    await as_player(interaction, game_id, MemberVisit.come_back)
    await reply(interaction, _PRESENT)


_coming_back = action("seat.back")(_come_back)


def back_button(game_id: str) -> ui.Button[Any]:
    return _coming_back.button("I am back", game_id, style=ButtonStyle.primary)
