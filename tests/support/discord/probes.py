"""Small commands for testing the frame, apart from the real ones."""

import threading
from typing import ClassVar

from discord import app_commands

from raspad import RaspadError
from raspad.discord.buttons import action, chosen, filled, text_field
from raspad.discord.games import which_game
from raspad.discord.replies import OPENS_FORM, completion, reply, update
from raspad.discord.text import escape
from raspad.discord.work import Interaction, call, in_thread, png_file


class Probes:
    """What the probes have done, and the gate at which their work waits."""

    gate: ClassVar = threading.Event()
    at_gate: ClassVar = []
    svg = ""

    @classmethod
    def reset(cls):
        cls.gate.set()
        cls.at_gate.clear()

    @classmethod
    def work(cls, result):
        cls.at_gate.append(result)
        cls.gate.wait()
        return result


@app_commands.command(description="Names the game.")
async def probe_game(interaction: Interaction) -> None:
    await reply(interaction, f"game {await which_game(interaction)}")


@app_commands.command(description="Repeats a text as it is, after some work.")
async def probe_echo(interaction: Interaction, text: str) -> None:
    await reply(interaction, await in_thread(Probes.work, text), controls=[pressed.button("Again", text[:20], 7)])


@probe_echo.autocomplete("text")
@completion
async def _offer(interaction: Interaction, typed: str):
    if typed == "refuse":
        raise RaspadError("no")
    return await in_thread(Probes.work, ["x" * 101, *(f"{typed}{number}" for number in range(40))])


@action("probe.press")
async def pressed(interaction: Interaction, *state: str) -> None:
    await update(interaction, await in_thread(Probes.work, f"pressed {state} {chosen(interaction)}"))


@app_commands.command(description="Fails.")
async def probe_fail(interaction: Interaction, refusal: str = "") -> None:
    raise RaspadError(refusal) if refusal else KeyError("a secret")


@app_commands.command(description="Opens a form.", extras=OPENS_FORM)
async def probe_form(interaction: Interaction) -> None:
    game_id = await in_thread(Probes.work, await which_game(interaction))
    await submitted.show_form(interaction, "Orders", [text_field("text", "Orders", long=True)], game_id)


@action("probe.form")
async def submitted(interaction: Interaction, game_id: str) -> None:
    await reply(interaction, escape(f"{game_id} {filled(interaction)['text']}"))


@app_commands.command(description="Orders for Poland, after some work.")
async def probe_order(interaction: Interaction, phase: str, text: str) -> None:
    def submit(caller, game_id):
        Probes.work(text)
        with caller.orders_of(game_id, "PO") as orders:
            orders.submit(phase, text)

    await call(interaction, submit, await which_game(interaction))
    await reply(interaction, "taken")


@app_commands.command(description="Draws a picture.")
async def probe_draw(interaction: Interaction) -> None:
    await reply(interaction, "drawn", files=[await png_file(Probes.svg, "map.png")])


def add_probes(bot):
    for command in (probe_game, probe_echo, probe_fail, probe_form, probe_order, probe_draw):
        bot.tree.add_command(command)
