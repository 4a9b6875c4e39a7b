"""Keeps a button in the public channel for each seat that is on offer."""

import discord

from raspad.discord.buttons import action
from raspad.discord.replies import reply, update
from raspad.discord.setup.game_setup import GameSetup, working_on
from raspad.discord.setup.plan import Plan, plan_for_member
from raspad.discord.setup.privacy import keep_orders_private
from raspad.discord.text import escape
from raspad.discord.work import Interaction, account_of, call
from raspad.hosting import AccountCaller, ConflictError


async def keep_posted(setup: GameSetup) -> None:
    for seat in setup.plan.seats:
        key = f"@offer:{seat.id}"
        if seat.id in setup.plan.offered:
            button = ask.button("Take the seat", setup.venue.game, seat.id, style=discord.ButtonStyle.primary)
            await setup.post_or_update(key, f"**{escape(seat.title)}** needs a new player.", controls=[button])
        else:
            await setup.take_down(key)


def _require_free_to_take(interaction: Interaction, plan: Plan, seat_id: str) -> None:
    if plan.venue.seat_of(account_of(interaction)) is not None:
        raise ConflictError("you already have a seat in this game")
    if seat_id not in plan.offered:
        raise ConflictError("this seat has been taken, or is no longer on offer")


@action("setup.offer")
async def ask(interaction: Interaction, game_id: str, seat_id: str) -> None:
    plan = await plan_for_member(interaction, game_id)
    _require_free_to_take(interaction, plan, seat_id)
    button = take.button("Take it", game_id, seat_id, style=discord.ButtonStyle.primary)
    question = f"Take over **{escape(plan.seat(seat_id).title)}**? {plan.press_notice}"
    await reply(interaction, question.strip(), controls=[button])


@action("setup.take")
async def take(interaction: Interaction, game_id: str, seat_id: str) -> None:
    seat, member = (await plan_for_member(interaction, game_id)).seat(seat_id), interaction.user
    assert isinstance(member, discord.Member)

    def sit_down(caller: AccountCaller) -> None:
        caller.take_seat(game_id, member.display_name, seat_id)

    async with working_on(interaction.client, game_id) as setup:
        _require_free_to_take(interaction, setup.plan, seat_id)
        await keep_orders_private(setup, newcomer=member)
        await call(interaction, sit_down)
    interaction.client.dispatch("seats_changed", game_id)
    await update(interaction, f"You now play **{escape(seat.title)}**. `/orders` shows what is on file.")
