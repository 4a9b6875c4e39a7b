"""Writing through the game's own press, which reaches bots and players on the web too."""

from collections.abc import Callable
from typing import TypeVar

from discord import app_commands

from raspad import RaspadError
from raspad.discord.buttons import action, filled, text_field
from raspad.discord.games import which_game
from raspad.discord.player.common import (
    as_player,
    is_gm_with_no_seat,
    names_in,
    power_names,
    press_notice,
    with_last_completed,
)
from raspad.discord.replies import OPENS_FORM, completion, reply
from raspad.discord.text import code_block, refusal
from raspad.discord.work import Interaction, call
from raspad.hosting import GM_KEY, AccountCaller, ForbiddenError, MemberVisit, PressPage, PressReply

R = TypeVar("R")

EVERYONE = "Everyone"
LONGEST_MESSAGE = 4_000


async def as_owner_of(interaction: Interaction, game_id: str, mailbox: str, work: Callable[[MemberVisit], R]) -> R:
    """Open a game as a mailbox's owner, and refuse anyone else. Each mailbox numbers its messages by itself."""

    def visit(caller: AccountCaller) -> R:
        with (caller.acting_as_gm() if mailbox == GM_KEY else caller).as_member(game_id) as member:
            if member.visitor.mailbox != mailbox:
                raise ForbiddenError("that message is not yours")
            return work(member)

    return await call(interaction, visit)


def message_numbered(member: MemberVisit, number: str) -> PressReply:
    for message in member.read_press(PressPage(after=int(number) - 1, limit=1)):
        return message
    raise RaspadError("that message is no longer there")


@completion
async def _recipients(interaction: Interaction, typed: str) -> list[str]:
    others = ["GM"] if "," in typed else ["GM", EVERYONE]
    return with_last_completed(typed, [*await power_names(interaction), *others])


@app_commands.command(description="Write through the game's press, to any player or the GM.", extras=OPENS_FORM)
@app_commands.describe(to="Powers or GM, with commas between them; or Everyone")
@app_commands.autocomplete(to=_recipients)
async def press(interaction: Interaction, to: app_commands.Range[str, 1, 500]) -> None:
    game_id = await which_game(interaction)
    if await is_gm_with_no_seat(interaction, game_id):
        mailbox = GM_KEY
    else:
        mailbox = await as_player(interaction, game_id, lambda member: member.visitor.mailbox, write=False)
    await _show_form(interaction, game_id, mailbox, to)


@action("press.reply", opens_form=True)
async def write_back(interaction: Interaction, game_id: str, mailbox: str, number: str) -> None:
    def others(member: MemberVisit) -> str:
        message = message_numbered(member, number)
        own = member.visitor.powers or (member.visitor.name,)
        return ", ".join(name for name in dict.fromkeys([message.sender, *(message.to or ())]) if name not in own)

    await _show_form(interaction, game_id, mailbox, await as_owner_of(interaction, game_id, mailbox, others))


async def _show_form(interaction: Interaction, game_id: str, mailbox: str, to: str) -> None:
    notice = await press_notice(interaction, game_id)
    fields = [
        text_field("to", f"To ({EVERYONE} includes spectators)", default=to, max_length=500),
        text_field("text", "Message", long=True, max_length=LONGEST_MESSAGE, description=notice),
    ]
    await send.show_form(interaction, "Press", fields, game_id, mailbox)


@action("press.send")
async def send(interaction: Interaction, game_id: str, mailbox: str) -> None:
    to, text = filled(interaction)["to"], filled(interaction)["text"].strip()

    def write(member: MemberVisit) -> None:
        recipients = ["GM" if name.upper() == "GM" else name for name in names_in(to)]
        if not text or not recipients:
            raise RaspadError("give a message, and someone to send it to")
        member.send_press(text, None if to.strip().casefold() == EVERYONE.casefold() else recipients)

    try:
        await as_owner_of(interaction, game_id, mailbox, write)
        outcome = "Sent:"
    except RaspadError as error:
        outcome = f"{refusal(error)} This was not sent:"
    await reply(interaction, f"{outcome}\n{code_block(text)}")
