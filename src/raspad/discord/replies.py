"""Acknowledges interactions in time, and sends messages. A reply is private, and nothing pings unless it is told to."""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

import aiohttp
import discord
from discord import ui
from discord.app_commands import Choice

from raspad import RaspadError
from raspad.discord.text import refusal, shortened, split
from raspad.discord.work import Interaction, note_arrival

PATIENCE = 2.0  # seconds for which a form or a completion may be prepared, of the 3 that Discord allows
MOST_CHOICES = 25
LONGEST_CHOICE = 100
LONGEST_NONCE = 25
OPENS_FORM = {"opens_form": True}  # a command's `extras`
NOT_CAUGHT_UP = "the bot cannot yet read what was typed while it was away, so nothing was done; try again in a minute"
SENDING_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)

Controls = Sequence[ui.Item[Any]]

logger = logging.getLogger("raspad")


def log_failure(bot: discord.Client, what: str, error: BaseException) -> None:
    """Log what the bot could not do. A message that did not get through is no fault, so it gets no traceback."""
    if isinstance(error, SENDING_ERRORS) or bot.is_closed():  # work can outlast the connection that it came by
        logger.warning("the Discord bot could not %s: %s", what, error)
    else:
        logger.error("the Discord bot could not %s", what, exc_info=error)


async def receive(interaction: Interaction, *, opens_form: bool = False) -> bool:
    """Time and acknowledge an interaction, and let what was typed before it go first. Returns whether to act on it.

    A form must be the first answer, so one that opens a form is acknowledged only if that takes too long.
    """
    note_arrival(interaction)
    interaction.extras["first_answer"] = asyncio.Lock()
    if interaction.type is discord.InteractionType.autocomplete:
        return True
    if opens_form:
        handling, late = asyncio.current_task(), asyncio.create_task(_acknowledge_late(interaction))
        assert handling
        handling.add_done_callback(lambda _: late.cancel())
    elif not await _try_to_acknowledge(interaction):
        return False
    try:
        await interaction.client.inbox.read_before(interaction)
    except SENDING_ERRORS as error:
        log_failure(interaction.client, "read the messages before a command", error)
        await report_failure(interaction, RaspadError(NOT_CAUGHT_UP))
    except Exception as error:
        await report_failure(interaction, error)
    else:
        return True
    return False


async def _acknowledge(interaction: Interaction) -> None:
    async with interaction.extras["first_answer"]:
        if not interaction.response.is_done():
            await interaction.response.defer(ephemeral=True, thinking=interaction.message is None)


async def _try_to_acknowledge(interaction: Interaction) -> bool:
    try:
        await _acknowledge(interaction)
    except Exception as error:  # Discord tells the caller that it failed, so it must not be done unseen
        log_failure(interaction.client, "acknowledge a command", error)
        return False
    return True


async def _acknowledge_late(interaction: Interaction) -> None:
    await asyncio.sleep(PATIENCE)
    await _try_to_acknowledge(interaction)


async def answer_with_form(interaction: Interaction, form: ui.Modal) -> bool:
    """Open a form, unless the interaction has had its first answer. Returns whether it did."""
    async with interaction.extras["first_answer"]:
        if interaction.response.is_done():
            return False
        await interaction.response.send_modal(form)
        return True


async def report_failure(interaction: Interaction, error: Exception) -> None:
    """Tell the caller why their command was refused, or that it went wrong."""
    if not isinstance(error, RaspadError):
        log_failure(interaction.client, "finish a command", error)
    try:
        await reply(interaction, _failure_in_words(error))
    except Exception as unsent:
        log_failure(interaction.client, "answer a command", unsent)


def _failure_in_words(error: Exception) -> str:
    if isinstance(error, RaspadError):
        return refusal(error)
    if isinstance(error, discord.Forbidden):
        return "The bot lacks a permission for that. The GM can run `/new` in the game's channel to see which."
    if isinstance(error, SENDING_ERRORS):
        return "Discord did not take the bot's answer. The command may have been done, so look before you repeat it."
    return "Raspad met a fault of its own. Its log has the details."


def completion(
    offer: Callable[[Interaction, str], Awaitable[Iterable[str | Choice[str]]]],
) -> Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]:
    """Make a function into an option's completion. That cannot be deferred, so if it is slow it offers nothing."""

    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        try:
            async with asyncio.timeout(PATIENCE):
                offered = await offer(interaction, typed)
        except (TimeoutError, RaspadError):
            return []
        choices = (Choice(name=each, value=each) if isinstance(each, str) else each for each in offered)
        fitting = (choice for choice in choices if 0 < len(choice.value) <= LONGEST_CHOICE)  # a cut one would differ
        return [
            Choice(name=shortened(choice.name, LONGEST_CHOICE), value=choice.value)
            for choice in islice(fitting, MOST_CHOICES)
        ]

    complete.__qualname__ = complete.__name__  # discord.py would take a dotted name for a method's
    return complete


def view_of(controls: Controls) -> ui.View:
    """Lay controls out for a message. discord.py is not to keep them, since `buttons` handles every press."""
    view = ui.View(timeout=None)
    for control in controls:
        view.add_item(control)
    view.stop()
    return view


def _messages(
    text: str, files: Sequence[discord.File], embeds: Sequence[discord.Embed], controls: Controls
) -> Iterator[dict[str, Any]]:
    """Give the arguments for sending each part of a text. All else goes with the last part."""
    *first_parts, last_part = split(text)
    for part in first_parts:
        yield {"content": part}
    extras = {"files": list(files), "embeds": list(embeds), "view": view_of(controls) if controls else None}
    yield {"content": last_part, **{name: value for name, value in extras.items() if value}}


async def reply(
    interaction: Interaction,
    text: str = "",
    *,
    files: Sequence[discord.File] = (),
    embeds: Sequence[discord.Embed] = (),
    controls: Controls = (),
) -> None:
    """Send a message that only the caller sees."""
    await _acknowledge(interaction)
    for message in _messages(text, files, embeds, controls):
        await interaction.followup.send(**message, ephemeral=True)


async def update(
    interaction: Interaction,
    text: str = "",
    *,
    files: Sequence[discord.File] = (),
    embeds: Sequence[discord.Embed] = (),
    controls: Controls = (),
) -> None:
    """Replace the message that was pressed, which others may see, or a command's first reply."""
    await _acknowledge(interaction)
    first, *others = _messages(text, files, embeds, controls)
    await interaction.edit_original_response(
        content=first["content"],
        attachments=first.get("files", []),
        embeds=first.get("embeds", []),
        view=first.get("view"),
    )
    for message in others:
        await interaction.followup.send(**message, ephemeral=True)


async def post(
    channel: discord.abc.Messageable,
    text: str = "",
    *,
    files: Sequence[discord.File] = (),
    embeds: Sequence[discord.Embed] = (),
    controls: Controls = (),
    mention: Iterable[int | str] = (),
    reply_to: discord.Message | None = None,
    key: str | None = None,
) -> list[discord.Message]:
    """Send a message to a channel. It can ping only the accounts in `mention`.

    Discord drops a message whose `key` it has seen in the last few minutes.
    """
    users = [discord.Object(int(account)) for account in mention]
    pings = discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users or False)
    sent = []
    for number, message in enumerate(_messages(text, files, embeds, controls)):
        if key is not None:
            message["nonce"] = hashlib.sha256(f"{key} {number}".encode()).hexdigest()[:LONGEST_NONCE]
        if reply_to is not None and number == 0:
            message["reference"] = reply_to.to_reference(fail_if_not_exists=False)
        sent.append(await channel.send(**message, allowed_mentions=pings))
    return sent
