"""Chooses the buttons that go with a piece of news."""

from raspad.discord.player.breaks import break_buttons
from raspad.discord.player.endings import ending_button
from raspad.discord.player.leaving import back_button
from raspad.discord.replies import Controls
from raspad.hosting import EventKind, VenuePost


def buttons_for(post: VenuePost) -> Controls:
    match post.event:
        case EventKind.BREAK:
            return break_buttons(post.game, post.state)
        case EventKind.PROPOSED:
            return [ending_button(post.game)]
        case EventKind.ABSENT if post.reader.is_player:
            return [back_button(post.game)]
    return ()
