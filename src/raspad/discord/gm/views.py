"""Shows the GM who is awaited, the settings, and the secrets. Hosting logs each look at a secret."""

from collections.abc import Iterator

from raspad.advice.borders import hint
from raspad.discord.replies import reply, update
from raspad.discord.text import code_block, escape
from raspad.discord.work import Interaction, call, png_file
from raspad.game.pictures import MapView
from raspad.hosting import Caller, GmView, Progress, SecretsReply, breaks_in_words, seats_in_words
from raspad.model.words import listed
from raspad.report.layout import discord_messages


def view_of_game(caller: Caller, game_id: str) -> GmView:
    with caller.as_gm(game_id, write=False) as gm:
        return GmView(gm.state(), gm.variant)


def _row(label: str, words: str) -> str:
    return f"**{escape(label)}:** {escape(words)}"


def who_is_awaited(game: GmView) -> Iterator[str]:
    state = game.state
    yield f"**{escape(f'{state.name}, {state.title}')}**"
    yield from map(escape, breaks_in_words(game.variant, state))
    if state.lobby:
        joined = listed(joiner.name for joiner in state.lobby.joiners) or "nobody"
        yield _row(f"Joined, {state.lobby.joined} of {state.lobby.seats}", joined)
        return
    if state.orders_locked:
        yield "The orders are locked. `/gm reopen` unlocks them."
    for group in Progress:
        if powers := [power for power, progress in (state.progress or {}).items() if progress == group]:
            yield _row(group, game.named(powers))
    yield code_block("\n".join(f"{seat}: {holder}" for seat, holder in seats_in_words(game.variant, state)))


def settings_in_markdown(caller: Caller, game_id: str) -> str:
    with caller.as_gm(game_id, write=False) as gm:
        return "\n".join(_row(heading, words) for heading, words in gm.settings_in_words().items())


async def show_orders(interaction: Interaction, game_id: str) -> None:
    def look(caller: Caller) -> str:
        with caller.as_gm(game_id) as gm:
            return "\n".join(_secrets(GmView(gm.state(), gm.variant), gm.look_at_orders()))

    await update(interaction, await call(interaction, look))


def _secrets(game: GmView, secrets: SecretsReply) -> Iterator[str]:
    yield f"**{escape(game.state.title)}**"
    for power, lines in secrets.questions.items():
        yield from (_row(f"{game.named([power])}, in question and not counted", line) for line in lines)
    for power, text in secrets.orders.items():
        yield f"**{escape(game.named([power]))}**\n{code_block(text or '(Blank)')}"
    if not secrets.orders:
        yield _row("Orders", "none")
    yield _row("Votes for a draw", game.named(secrets.draw) or "none")
    conceding = [f"{game.named([seat])} to {game.named([winner])}" for seat, winner in secrets.concessions.items()]
    yield _row("Votes to concede", listed(conceding) or "none")


async def show_preview(interaction: Interaction, game_id: str) -> None:
    messages, board = await call(interaction, _preview, game_id)
    await update(interaction, "**Preview: nothing is judged.**")
    for message in messages:
        await reply(interaction, message)
    await reply(interaction, files=[await png_file(board, "preview.png")])


def _preview(caller: Caller, game_id: str) -> tuple[list[str], str]:
    judged = caller.preview(game_id)
    assert judged.report
    edits = sorted({doubt.edit for doubt in judged.border_doubts or ()})
    hints = [escape(hint(edit, lambda edit: f"the GM can give /gm edit {edit}")) for edit in edits]
    board = MapView(judged.before, judged.report.data, judged.start).svg()
    return [*discord_messages(judged.report.document()), *hints], board
