"""Asks the GM before each command, and gives it when they agree.

A `custom_id` is too short for an edit, so the command is read back from the footer of the message that showed it.
The button holds the command's fingerprint, and so can give no other.
"""

import hashlib
from typing import NamedTuple

import discord

from raspad import RaspadError
from raspad.discord.buttons import TOO_OLD, action
from raspad.discord.games import which_game
from raspad.discord.gm.typed import TypedCommand
from raspad.discord.gm.views import show_orders, show_preview, view_of_game
from raspad.discord.replies import update
from raspad.discord.setup import mend
from raspad.discord.text import escape
from raspad.discord.work import Interaction, call
from raspad.hosting import Caller, GmView, Sentence, gm_actions

FINGERPRINT_LENGTH = 12
_CHANGES_SEATS = (gm_actions.Start, gm_actions.HandOver, gm_actions.Offer, gm_actions.WithdrawOffer)


class Question(NamedTuple):
    game: GmView
    command: TypedCommand
    action: gm_actions.GmAction
    forecast: gm_actions.WordedForecast

    @property
    def gist(self) -> str:
        return _fingerprint(self.forecast.confirmation.gist())

    @property
    def is_idle(self) -> bool:
        return self.forecast.changes_nothing and not isinstance(self.action, gm_actions.Look)


def _fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:FINGERPRINT_LENGTH]


def _question(caller: Caller, game_id: str, command: TypedCommand) -> Question:
    game = view_of_game(caller, game_id)
    meant = command.action(game)
    return Question(game, command, meant, meant.forecast(caller, game_id))


async def ask(interaction: Interaction, name: str, /, **options: object) -> None:
    """Say what the subcommand with this name would cause, and offer a button that gives it."""
    game_id = await which_game(interaction)
    await _put(interaction, await call(interaction, _question, game_id, TypedCommand.of(name, options)))


async def _put(interaction: Interaction, question: Question, *first_lines: str) -> None:
    state, confirmation = question.game.state, question.forecast.confirmation
    lines = [*first_lines, f"**{_in_markdown(confirmation.title)}**", *map(_in_markdown, confirmation.sentences)]
    if question.is_idle:
        await update(interaction, "\n".join(lines))
        return
    shown = discord.Embed(description=escape(f"{state.name}, {state.title}")).set_footer(text=question.command.text)
    marks = *gm_actions.Agreement.at(question.game), _fingerprint(question.command.text), question.gist
    yes = agree.button(confirmation.yes, state.id, *marks, style=discord.ButtonStyle.primary)
    await update(interaction, "\n".join(lines), embeds=[shown], controls=[yes, cancel.button("Cancel", state.id)])


def _in_markdown(sentence: Sentence) -> str:
    words = escape(sentence.words)
    if sentence.time is not None:
        words = words.replace("{time}", f"<t:{int(sentence.time)}:F>")  # each reader sees their own time zone
    return f"\N{WARNING SIGN} {words}" if sentence.is_warning else words


@action("gm.yes")
async def agree(
    interaction: Interaction, game_id: str, phase: str, version: str, events: str, fingerprint: str, gist: str
) -> None:
    agreement = gm_actions.Agreement(phase, int(version), int(events))
    await call(interaction, _require_current, game_id, agreement)
    question = await call(interaction, _question, game_id, _shown_command(interaction, fingerprint))
    if question.gist != gist:
        await _put(interaction, question, "Things changed while you were reading, so nothing has been done yet.")
    elif isinstance(question.action, gm_actions.Look):
        await (show_orders if question.action.at == "orders" else show_preview)(interaction, game_id)
    else:
        logged = await call(interaction, question.action.perform, game_id, agreement)
        await update(interaction, escape("\n".join(logged)) or "Done.")
        if isinstance(question.action, _CHANGES_SEATS) and (troubles := await mend(interaction.client, game_id)):
            await update(interaction, escape("\n".join([*logged, *troubles])))


def _require_current(caller: Caller, game_id: str, agreement: gm_actions.Agreement) -> None:
    with caller.as_gm(game_id, write=False) as gm:
        agreement.require_current(gm)


def _shown_command(interaction: Interaction, fingerprint: str) -> TypedCommand:
    for embed in interaction.message.embeds if interaction.message else ():
        if embed.footer.text and _fingerprint(embed.footer.text) == fingerprint:
            return TypedCommand.from_text(embed.footer.text)
    raise RaspadError(TOO_OLD)


@action("gm.no")
async def cancel(interaction: Interaction, game_id: str) -> None:
    await call(interaction, view_of_game, game_id)
    await update(interaction, "Cancelled.")
