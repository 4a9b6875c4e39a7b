"""The command `/try`: judges anyone's orders on a copy of the position, and keeps nothing."""

from discord import app_commands

from raspad.discord.buttons import action, filled, text_field
from raspad.discord.games import which_game
from raspad.discord.replies import OPENS_FORM, reply
from raspad.discord.work import Interaction, call, png_file
from raspad.game.orders.chat import parts_by_power
from raspad.game.pictures import MapView
from raspad.hosting import Caller
from raspad.report.layout import Document, Section, discord_messages

TITLE = "Only a trial: nothing is kept"


@app_commands.command(
    name="try", description="See what any powers' orders would do. Nothing is kept.", extras=OPENS_FORM
)
@app_commands.describe(text="Any powers' orders, with ; between them. Leave it out to get a box to type in.")
async def try_out(interaction: Interaction, text: str = "") -> None:
    game = await which_game(interaction)
    if text.strip():
        await _show_trial(interaction, game, text)
    else:
        field = text_field("text", "Any powers' orders, one to a line", long=True)
        await try_text.show_form(interaction, "Try orders out", [field], game)


@action("orders.try")
async def try_text(interaction: Interaction, game: str) -> None:
    await _show_trial(interaction, game, filled(interaction)["text"])


async def _show_trial(interaction: Interaction, game: str, text: str) -> None:
    result, maps = await call(interaction, _trial, game, text.replace(";", "\n"))
    await reply(interaction, "\n".join(discord_messages(result)))
    await reply(interaction, files=[await png_file(svg, f"trial-{name}.png") for name, svg in maps.items()])


def _trial(caller: Caller, game: str, text: str) -> tuple[Document, dict[str, str]]:
    """Judge the text. Return the lines that did not count and the results, and the maps."""
    with caller.visit(game) as visit:
        trial, own, start = visit.sandbox(), visit.visitor.powers, visit.start
    sit = trial.situation
    powers = sorted(sit.variant.players, key=lambda power: power not in own)
    faults = {}
    for power, part in parts_by_power(sit, powers, text).items():
        back = trial.submit(part, power)
        faults.update({line.text: back.comment(line) for line in back.lines if line.fault})
    report = trial.judge()
    sections, view = report.document().sections, MapView(sit, report.data, start)
    if faults:
        sections = [Section("Lines that did not count", list(faults.items())), *sections]
    maps = {"board": view.svg()}
    if sit.phase.is_winter and sit.variant.favor_map:
        maps["favor"] = view.svg(favor=True)
    return Document(TITLE, sections), maps
