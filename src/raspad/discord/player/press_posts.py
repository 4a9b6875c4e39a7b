"""Shows a message of the game's press, with the buttons that answer it."""

from typing import Any, NamedTuple

from discord import ButtonStyle, ui

from raspad import RaspadError
from raspad.discord.buttons import action
from raspad.discord.ordering.on_file import OnFile, apply_edit
from raspad.discord.ordering.showing import show
from raspad.discord.player.common import escaped_lines
from raspad.discord.player.press import as_owner_of, message_numbered, write_back
from raspad.discord.replies import reply
from raspad.discord.text import code_block, escape
from raspad.discord.work import Interaction, call
from raspad.game.orders.sheet import Sheet
from raspad.hosting import Caller, MemberVisit, PressReply, Take, Terms, proposal_in_words
from raspad.model.phase import Phase
from raspad.model.variant import Variant
from raspad.model.words import listed


class PressPost(NamedTuple):
    text: str
    controls: list[ui.Button[Any]]


def press_post(game_id: str, variant: Variant, mailbox: str, message: PressReply) -> PressPost:
    """Show a message as this mailbox's owner reads it. With no mailbox it is for everyone, and has no buttons."""

    def title(party: str) -> str:
        return variant.powers[party].name if party in variant.players else "the GM"

    sender = title(message.sender) + (" (a program)" if message.by_program else "")
    heading = f"From {sender} to {listed(map(title, message.to or ())) or 'everyone'}"
    # The quote keeps a player's words from passing for the bot's, or for a part of the proposal.
    lines = [f"**{escape(heading)}**", *(f"> {escape(line)}" for line in message.text.splitlines())]
    if message.proposal is not None:
        terms = Terms(tuple(message.empty), message.against)
        lines.append(f"**Proposal for {escape(variant.title(Phase.parse(message.phase)))}**")
        lines.append(escaped_lines(proposal_in_words(variant, message.proposal, terms)))
    return PressPost("\n".join(lines), _buttons(game_id, variant, mailbox, message) if mailbox else [])


def _buttons(game_id: str, variant: Variant, mailbox: str, message: PressReply) -> list[ui.Button[Any]]:
    which = (game_id, mailbox, message.id)
    is_own, is_player = message.sender == mailbox, mailbox in variant.players
    buttons = []
    if message.proposal is not None and message.to and is_player and not is_own:
        buttons.append(answer.button("Accept", *which, "yes", style=ButtonStyle.success))
        buttons.append(answer.button("Refuse", *which, "no", style=ButtonStyle.danger))
    if message.proposal and is_player:
        buttons.append(take_part.button("Take my part", *which, style=ButtonStyle.primary))
    elif message.answer and message.answer.yes and is_player:
        buttons.append(take_part.button("Take my part", game_id, mailbox, message.answer.to, style=ButtonStyle.primary))
    if not is_own:
        buttons.append(write_back.button("Reply", *which))
    return buttons


@action("press.answer")
async def answer(interaction: Interaction, game_id: str, mailbox: str, number: str, word: str) -> None:
    await as_owner_of(
        interaction, game_id, mailbox, lambda member: member.answer_proposal(int(number), yes=word == "yes")
    )
    await reply(interaction, f"You said {word}. That changes none of your orders.")


@action("press.take")
async def take_part(interaction: Interaction, game_id: str, mailbox: str, number: str) -> None:
    def own_parts(member: MemberVisit) -> tuple[str, dict[str, str]]:
        message = message_numbered(member, number)
        member.require_phase(message.phase)
        parts = {power: lines for power, lines in (message.proposal or {}).items() if power in member.visitor.powers}
        if not parts:
            raise RaspadError("this proposal has no orders for you")
        return message.phase, {power: "\n".join(line.order for line in lines) for power, lines in parts.items()}

    def take(caller: Caller, power: str) -> tuple[OnFile, list[str]]:
        with caller.orders_of(game_id, power) as orders:
            orders.require_phase(phase)
            before = _written(orders.sheet())
            taken = apply_edit(orders, interaction, Take(texts[power]))
            kept = _written(taken.sheet)
            return taken, [text for text in before if text not in kept]

    phase, texts = await as_owner_of(interaction, game_id, mailbox, own_parts)
    for power in texts:
        taken, replaced = await call(interaction, take, power)
        in_place_of = "\nIn place of your:\n" + code_block("\n".join(replaced)) if replaced else ""
        await reply(interaction, f"Your part is in your orders. Nobody is told.{in_place_of}")
        await show(interaction, taken)


def _written(sheet: Sheet) -> list[str]:
    return [sheet.written(line) for lines in sheet.slots.values() for line in lines]
