"""Writes a proposal in a form, reads it back, and sends it.

The draft is kept in the read-back's own embed, so its buttons work after a restart.
"""

from collections.abc import Mapping

import discord
from discord import ButtonStyle, app_commands

from raspad import RaspadError
from raspad.discord.buttons import action, filled, text_field
from raspad.discord.games import which_game
from raspad.discord.player.common import as_player, escaped_lines, names_in, one_power, press_notice
from raspad.discord.replies import OPENS_FORM, reply, update
from raspad.discord.text import refusal
from raspad.discord.work import Interaction
from raspad.hosting import MemberVisit, Terms, proposal_in_words
from raspad.report.sections import name

Draft = Mapping[str, str]  # what was typed in each field

FIELDS = {
    "own": "Your orders and votes",
    "theirs": "Their orders and votes",
    "empty": "Provinces to keep empty, with commas",
    "against": "A common front against",
    "text": "A few words",
}
LONGEST_FIELD = 1_000  # an embed's field holds 1,024 characters
_FENCE = "```"


@app_commands.command(description="Propose orders, empty provinces or a common front to a power.", extras=OPENS_FORM)
@app_commands.describe(to="A player's power, or a bot's", own="Your power, if you play several")
@app_commands.autocomplete(to=one_power, own=one_power)
async def propose(interaction: Interaction, to: str, own: str | None = None) -> None:
    def parties(member: MemberVisit) -> tuple[str, str, str]:
        state, partner = member.state(), member.variant.player(to)
        member.require_phase(state.phase)
        if state.press_closed:
            raise RaspadError(state.press_closed)
        if partner in member.visitor.powers:
            raise RaspadError("name another player's power")
        return state.phase, member.controlled_power(own or member.visitor.name), partner

    game_id = await which_game(interaction)
    await _show_form(interaction, {}, game_id, *await as_player(interaction, game_id, parties, write=False))


async def _show_form(interaction: Interaction, draft: Draft, game_id: str, phase: str, own: str, to: str) -> None:
    notice = await press_notice(interaction, game_id)
    fields = [
        text_field(
            key,
            label,
            default=draft.get(key, ""),
            long=key != "against",
            required=False,
            max_length=LONGEST_FIELD,
            description=notice if key == "text" else None,
        )
        for key, label in FIELDS.items()
    ]
    await read_back.show_form(interaction, f"A proposal for {phase}", fields, game_id, phase, own, to)


def _embed_of(draft: Draft) -> discord.Embed:
    embed = discord.Embed(title="As you typed it")
    for key, text in draft.items():
        embed.add_field(name=FIELDS[key], value=f"{_FENCE}\n{text}\n{_FENCE}", inline=False)
    return embed


def _draft_shown(interaction: Interaction) -> Draft:
    """Read the draft out of the message whose button was pressed."""
    embeds = interaction.message.embeds if interaction.message else []
    shown = {field.name: field.value or "" for embed in embeds for field in embed.fields}
    return {key: shown[label].strip("`").strip() for key, label in FIELDS.items() if label in shown}


def _contents(draft: Draft, own: str, to: str) -> tuple[dict[str, str], Terms]:
    texts = {power: draft[key] for power, key in ((own, "own"), (to, "theirs")) if key in draft}
    return texts, Terms(tuple(names_in(draft.get("empty", "").replace("\n", ","))), draft.get("against"))


@action("propose.read")
async def read_back(interaction: Interaction, game_id: str, phase: str, own: str, to: str) -> None:
    typed = filled(interaction)
    draft = {key: text for key in FIELDS if (text := typed.get(key, "").replace("`", "'").strip())}

    def read(member: MemberVisit) -> tuple[str, int]:
        proposal = member.read_back_proposal(phase, *_contents(draft, member.controlled_power(own), to))
        words = proposal_in_words(member.variant, proposal.shown, proposal.terms)
        return escaped_lines([f"Propose this to {name(member.variant, to)}?", *words]), member.version

    buttons = [change.button("Change", game_id, phase, own, to)]
    try:
        text, version = await as_player(interaction, game_id, read, write=False)
        buttons.insert(0, send.button("Send", game_id, phase, own, to, version, style=ButtonStyle.primary))
    except RaspadError as error:
        text = refusal(error)
    await reply(interaction, text, embeds=[_embed_of(draft)] if draft else [], controls=buttons)


@action("propose.change", opens_form=True)
async def change(interaction: Interaction, game_id: str, phase: str, own: str, to: str) -> None:
    await _show_form(interaction, _draft_shown(interaction), game_id, phase, own, to)


@action("propose.send")
async def send(interaction: Interaction, game_id: str, phase: str, own: str, to: str, version: str) -> None:
    draft = _draft_shown(interaction)
    key = f"discord/{interaction.message.id}" if interaction.message else None  # a second press sends nothing more

    def write(member: MemberVisit) -> str:
        member.require_version(int(version))
        texts, terms = _contents(draft, member.controlled_power(own), to)
        member.send_press(draft.get("text", "A proposal."), [to], key=key, proposal=texts, terms=terms, phase=phase)
        return escaped_lines([f"Sent to {name(member.variant, to)}. It changes none of your orders."])

    await update(interaction, await as_player(interaction, game_id, write), embeds=[_embed_of(draft)])
