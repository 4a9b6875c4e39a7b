"""Opens the results channel, with a button that tells a player their power even if no letter can reach them."""

from raspad.advice.welcome import welcome
from raspad.discord.buttons import action
from raspad.discord.replies import reply
from raspad.discord.setup.game_setup import GameSetup
from raspad.discord.setup.privacy import HOW_TO_ORDER
from raspad.discord.text import escape
from raspad.discord.work import Interaction, call
from raspad.hosting import Caller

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
    def introduce(caller: Caller) -> list[str]:
        with caller.as_member(game_id, write=False) as visit:
            return [
                " ".join([f"You play {visit.variant.powers[power].name}.", *welcome(visit.situation, power)])
                for power in visit.visitor.powers
            ]

    await reply(interaction, "\n".join(map(escape, await call(interaction, introduce))))
