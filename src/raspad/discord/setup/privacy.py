"""Keeps orders out of channels, and tells everyone, when a player could read the other players' channels."""

import discord

from raspad.discord.setup.game_setup import GameSetup
from raspad.discord.setup.permissions import can_read_every_channel
from raspad.model.words import listed

NOTICE = "@privacy"
HOW_TO_ORDER = (
    "Give orders with `/orders`, `/order` or `/pick`, whose replies only you see, or in a direct message to the bot."
)


async def keep_orders_private(
    setup: GameSetup, *, newcomer: discord.Member | None = None, may_reopen_channels: bool = False
) -> None:
    """Decide whether orders stay out of channels, and say so. `newcomer` is about to join.

    After the start only the GM can lift it, since someone who has dropped a permission may take it up again.
    """
    venue = setup.venue
    playing = [setup.members[each] for each in (*venue.joiners, *venue.players.values()) if each in setup.members]
    if newcomer is not None and newcomer not in playing:
        playing.append(newcomer)
    readers = [member for member in playing if can_read_every_channel(member)]
    gm_plays = any(str(member.id) == venue.gm for member in playing)
    stays_on = venue.private_orders and not venue.in_lobby and not may_reopen_channels
    await setup.set_private_orders(bool(readers) or gm_plays or venue.hides_names or stays_on)
    with setup.trying("tell everyone who can read the channels"):
        if setup.venue.private_orders:
            await setup.post_or_update(NOTICE, _notice(readers, gm_plays=gm_plays, hides_names=venue.hides_names))
        else:
            await setup.take_down(NOTICE)


def _notice(readers: list[discord.Member], *, gm_plays: bool, hides_names: bool) -> str:
    reasons = ["Names are hidden, and a private channel would show whose it is."] if hides_names else []
    if readers:
        who = "Someone" if hides_names else listed(member.mention for member in readers)
        reasons.append(f"{who} can manage this server, and so read every channel, and will be playing.")
    if gm_plays:
        reasons.append("The GM is playing too. The game's log shows each time that the GM looks at orders.")
    reason = " ".join(reasons) or "A player has been able to read every channel."
    return f"**Orders are kept out of channels in this game.** {reason} {HOW_TO_ORDER}"
