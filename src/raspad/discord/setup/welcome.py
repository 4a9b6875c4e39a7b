"""Opens the results channel, with a button that tells a player their power even if no letter can reach them."""

from raspad.advice.welcome import welcome
from raspad.discord.buttons import action
from raspad.discord.player.common import as_player, escaped_lines
from raspad.discord.replies import reply
from raspad.discord.setup.game_setup import GameSetup
from raspad.discord.setup.privacy import HOW_TO_ORDER
from raspad.discord.text import escape
from raspad.discord.work import Interaction
from raspad.hosting import MemberVisit

OPENING = "@opening"


async def keep_posted(setup: GameSetup) -> None:
    lines = [f"The results of **{escape(setup.venue.name)}** are posted here."]
    if not setup.venue.private_orders:  # otherwise that notice says how to order
        lines.append(HOW_TO_ORDER)
        if setup.bot.reads_typing:
            lines.append("You can also type them in your power's channel.")
    await setup.post_or_update(OPENING, " ".join(lines), controls=[show_power.button("My power", setup.venue.game)])


@action("setup.power")
async def show_power(interaction: Interaction, game_id: str) -> None:
    def introduce(member: MemberVisit) -> str:
        return escaped_lines(
            " ".join([f"You play {member.variant.powers[power].name}.", *welcome(member.situation, power)])
            for power in member.visitor.powers
        )

    await reply(interaction, await as_player(interaction, game_id, introduce, write=False))
