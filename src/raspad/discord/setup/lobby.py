"""Posts a game's lobby, and lets people join it, rank the powers in secret, and leave."""

import string

import discord

from raspad.discord.buttons import action, chosen
from raspad.discord.player.common import as_anyone
from raspad.discord.replies import LONGEST_CHOICE, MOST_CHOICES, reply, update
from raspad.discord.setup.game_setup import GameSetup, working_on
from raspad.discord.setup.plan import Plan, Seat, plan_for_member
from raspad.discord.setup.privacy import keep_orders_private
from raspad.discord.text import escape, shortened
from raspad.discord.work import Interaction, account_of, call, in_thread, png_file
from raspad.draw.provenance import board_note
from raspad.hosting import AccountCaller, Caller, ConflictError, Host, Visit
from raspad.report.sections import public_house_rules

INTRODUCTION = "@introduction"
INVITATION = "@invitation"
# A ranking that is not yet saved travels in the buttons, as one letter for each seat's place at the table.
LETTERS = string.ascii_letters


async def keep_posted(setup: GameSetup) -> None:
    """Post the game's description, maps and Join button, unless they are there."""
    game_id, plan = setup.venue.game, setup.plan
    if await setup.standing_message(INTRODUCTION) is None:
        text, maps = await in_thread(_introduction, setup.bot.host, game_id)
        await setup.post_new(INTRODUCTION, text, files=[await png_file(svg, name) for name, svg in maps.items()])
    seats = sum(seat.is_empty for seat in plan.seats)
    text = f"**{plan.joiners} of {seats}** have joined. The game starts when it is full, or when the GM starts it."
    controls = [
        open_wishes.button("Join", game_id, style=discord.ButtonStyle.primary),
        change_wishes.button("Change my wishes", game_id),
        leave.button("Leave", game_id),
    ]
    await setup.post_or_update(INVITATION, text, controls=controls)


async def close(setup: GameSetup) -> None:
    await setup.take_down(INVITATION, setup.text_channel(setup.venue.home))


def _introduction(host: Host, game_id: str) -> tuple[str, dict[str, str]]:
    """Describe the game, and draw its maps by file name."""
    with Caller(host, None).visit(game_id) as visit:
        variant, table = visit.variant, visit.state().table
        rows = {
            "Variant": f"{variant.name}. {' '.join(board_note(variant).split())}",
            "House rules": ", ".join(f"{rule} = {value}" for rule, value in public_house_rules(variant).items()),
            "Seats for bots": ", ".join(
                variant.powers[power].name for seat in table if seat.held_by == "bot" for power in seat.powers
            ),
            **visit.settings_in_words(),
        }
        maps = {"board.png": visit.map_svg(None)}
        if variant.favor_map:
            maps["favor.png"] = visit.map_svg(None, favor=True)
        lines = [f"**{heading}:** {escape(words)}" for heading, words in rows.items() if words]
        return "\n".join([f"## {escape(visit.name)}", *lines]), maps


async def _open_lobby(interaction: Interaction, game_id: str) -> Plan:
    plan = await plan_for_member(interaction, game_id)
    _require_lobby(plan)
    return plan


def _require_lobby(plan: Plan) -> None:
    if not plan.venue.in_lobby or plan.is_finished:
        raise ConflictError("this game's lobby has closed")


def _ranked(plan: Plan, ranking: str) -> list[Seat]:
    by_letter = dict(zip(LETTERS, plan.seats, strict=False))
    return [by_letter[letter] for letter in dict.fromkeys(ranking) if letter in by_letter]


def _wishes_in_words(seats: list[Seat]) -> str:
    return "\n".join(f"{rank}. {escape(seat.title)}" for rank, seat in enumerate(seats, 1)) or "Any power."


def _picker(interaction: Interaction, plan: Plan, ranking: str) -> tuple[str, list[discord.ui.Item[discord.ui.View]]]:
    """Show a ranking, with a menu that adds to it and a button that saves it."""
    game_id = plan.venue.game
    options = [
        discord.SelectOption(label=shortened(seat.title, LONGEST_CHOICE), value=letter)
        for letter, seat in zip(LETTERS, plan.seats, strict=False)
        if seat.is_empty and letter not in ranking
    ]
    label = "Save my wishes" if account_of(interaction) in plan.venue.joiners else "Join with these wishes"
    controls: list[discord.ui.Item[discord.ui.View]] = [
        join.button(label, game_id, ranking, style=discord.ButtonStyle.primary, row=1),
        clear_wishes.button("Start again", game_id, row=1, disabled=not ranking),
    ]
    if options:
        controls.insert(0, add_wish.select("Add a power", options[:MOST_CHOICES], game_id, ranking, row=0))
    advice = f"Add as many powers as you like, the best first, then press **{label}**. Nobody else sees them."
    lines = [plan.press_notice, advice, _wishes_in_words(_ranked(plan, ranking))]
    return "\n".join(filter(None, lines)), controls


async def _show_wishes(interaction: Interaction, game_id: str) -> None:
    plan = await _open_lobby(interaction, game_id)
    letters = {seat.id: letter for letter, seat in zip(LETTERS, plan.seats, strict=False)}
    lobby = (await as_anyone(interaction, game_id, Visit.state)).lobby
    saved = lobby.you.prefer if lobby and lobby.you else []
    text, controls = _picker(interaction, plan, "".join(letters.get(seat, "") for seat in saved))
    await reply(interaction, text, controls=controls)


open_wishes = action("setup.open")(_show_wishes)
change_wishes = action("setup.change")(_show_wishes)  # two buttons in one message cannot share an id


@action("setup.wish")
async def add_wish(interaction: Interaction, game_id: str, ranking: str) -> None:
    text, controls = _picker(interaction, await _open_lobby(interaction, game_id), ranking + chosen(interaction)[0])
    await update(interaction, text, controls=controls)


@action("setup.clear")
async def clear_wishes(interaction: Interaction, game_id: str) -> None:
    text, controls = _picker(interaction, await _open_lobby(interaction, game_id), "")
    await update(interaction, text, controls=controls)


@action("setup.join")
async def join(interaction: Interaction, game_id: str, ranking: str) -> None:
    wishes, member = _ranked(await _open_lobby(interaction, game_id), ranking), interaction.user
    assert isinstance(member, discord.Member)

    def enter(caller: AccountCaller) -> None:
        with caller.visit(game_id) as visit:
            lobby = visit.state().lobby
        used = [joiner.name.casefold() for joiner in lobby.joiners] if lobby else []
        name = member.display_name if member.display_name.casefold() not in used else f"@{member.name}"
        caller.join(game_id, name, [seat.id for seat in wishes])

    try:
        async with working_on(interaction.client, game_id) as setup:
            _require_lobby(setup.plan)
            await keep_orders_private(setup, newcomer=member)  # first, since the last to join starts the game
            await call(interaction, enter)
    finally:
        interaction.client.dispatch("seats_changed", game_id)
    await update(interaction, f"You have joined. Your wishes:\n{_wishes_in_words(wishes)}")


@action("setup.leave")
async def leave(interaction: Interaction, game_id: str) -> None:
    def go(caller: Caller) -> None:
        with caller.visit(game_id, write=True) as visit:
            visit.leave_lobby()

    if account_of(interaction) not in (await _open_lobby(interaction, game_id)).venue.joiners:
        raise ConflictError("you have not joined this game")
    await call(interaction, go)
    interaction.client.dispatch("seats_changed", game_id)
    await reply(interaction, "You have left the lobby.")
