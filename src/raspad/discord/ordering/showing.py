"""Shows a player their orders, and handles the buttons that come with them: Ready, Edit, and a question's readings."""

from collections.abc import Awaitable, Callable

from discord import ButtonStyle

from raspad import RaspadError
from raspad.advice.shortfalls import shortfalls
from raspad.discord.buttons import action, filled, text_field
from raspad.discord.ordering import on_file
from raspad.discord.ordering.on_file import OnFile, Seen
from raspad.discord.replies import Controls, reply, update
from raspad.discord.text import code_block, escape, refusal, shortened
from raspad.discord.work import Interaction, call, in_thread, png_file
from raspad.draw.plan import plan_pictures
from raspad.game.orders.doubts import doubts
from raspad.game.orders.sheet_edits import Answer, Retype
from raspad.hosting import Caller, StaleError
from raspad.report.layout import discord_messages

MOST_QUESTIONS = 5  # asked at one time, each in a message of its own
MOST_READINGS = 20
LONGEST_QUOTED = 300
LONGEST_FORM = 4_000  # Discord's limit
NOT_AN_ORDER = "none"

Send = Callable[..., Awaitable[object]]  # `reply` or `post`, with its first argument given


def private_replies(interaction: Interaction) -> Send:
    return lambda *text, **extras: reply(interaction, *text, **extras)


async def show(interaction: Interaction, orders: OnFile) -> None:
    """Reply with the read-back, the questions and the maps."""
    send = private_replies(interaction)
    await send_read_back(send, orders, with_promises=True)
    await send_questions(send, orders)
    await send_maps(send, orders)


async def send_read_back(send: Send, orders: OnFile, *, with_promises: bool) -> None:
    document = await in_thread(orders.read_back.document)
    parts = discord_messages(document._replace(title=orders.game_name))
    if with_promises:
        parts += [escape(f"Warning: {words}") for words in orders.unkept_promises]
    if orders.is_ready:
        parts.append(_readiness(orders))
    await send("\n".join(parts), controls=_buttons(orders))


async def send_maps(send: Send, orders: OnFile) -> None:
    def draw() -> dict[str, str]:
        sit, power, lines = orders.sheet.sit, orders.sheet.power, orders.sheet.pending.to_judge
        void = [each.line for each in shortfalls(sit, power, lines) if each.is_void]
        return plan_pictures(sit, power, lines, void, orders.start)

    if files := [await png_file(svg, f"orders-{name}.png") for name, svg in (await in_thread(draw)).items()]:
        await send(files=files)


def _buttons(orders: OnFile) -> Controls:
    buttons = [open_editor.button("Edit", *orders.seen)]
    if orders.is_ready:
        return [take_ready_back.button("Not ready", *orders.seen), *buttons]
    if orders.is_awaited:
        return [press_ready.button("Ready", *orders.seen, style=ButtonStyle.success), *buttons]
    return buttons


# Questions


async def send_questions(send: Send, orders: OnFile, first: int = 0) -> None:
    """Ask the open questions from this one on, each with its readings as buttons."""
    sheet = orders.sheet
    for question in sheet.questions[first:MOST_QUESTIONS]:
        state = (orders.game, sheet.power, orders.version, sheet.id_of(question))
        buttons = [
            answer.button(sheet.written(reading), *state, index, style=ButtonStyle.primary)
            for index, reading in enumerate(question.readings[:MOST_READINGS])
        ]
        quoted = code_block(shortened(question.text, LONGEST_QUOTED))
        await send(
            f"A question for {escape(orders.power_name)}: {escape(str(question.fault))}\n{quoted}",
            controls=[*buttons, answer.button("Not an order", *state, NOT_AN_ORDER)],
        )


@action("orders.answer")
async def answer(interaction: Interaction, game: str, power: str, version: str, question: str, index: str) -> None:
    def settle(caller: Caller) -> OnFile:
        with caller.orders_of(game, power) as visit:
            visit.require_version(int(version))
            asked = visit.questions().get(question)
            if asked is None:
                raise StaleError("that question is no longer open; nothing was changed")
            reading = None if index == NOT_AN_ORDER else asked.readings[int(index)]
            return on_file.apply_edit(visit, interaction, Answer(question, reading))

    orders = await call(interaction, settle)
    await update(interaction, "That question is answered.")
    send = private_replies(interaction)
    await send_read_back(send, orders, with_promises=True)
    await send_questions(send, orders, first=MOST_QUESTIONS - 1)  # the one that there is now room for
    if not orders.sheet.questions:
        await send_maps(send, orders)


# The whole text


@action("orders.edit", opens_form=True)
async def open_editor(interaction: Interaction, *seen: str) -> None:
    orders = await call(interaction, on_file.look_again, Seen(*seen))
    text = orders.sheet.text
    if len(text) > LONGEST_FORM:
        raise RaspadError(f"a form holds only {LONGEST_FORM:,} characters; change these orders with /orders or /pick")
    field = text_field("text", "One order to a line", default=text, long=True, required=False, max_length=LONGEST_FORM)
    await save_text.show_form(interaction, f"Orders for {orders.power_name}", [field], *seen)


@action("orders.save")
async def save_text(interaction: Interaction, *seen: str) -> None:
    text = filled(interaction)["text"]
    try:
        orders = await call(interaction, on_file.edit, interaction, Seen(*seen), lambda sheet: Retype(sheet.text, text))
    except RaspadError as error:
        await reply(interaction, f"{refusal(error)}\nThis is what you wrote:\n{code_block(text)}")
    else:
        await show(interaction, orders)


# Ready


async def ask_or_set_ready(interaction: Interaction, orders: OnFile) -> None:
    """Mark the orders ready, or first ask about anything in them that looks like a slip."""
    found = [] if orders.is_ready else [*orders.unkept_promises, *await in_thread(doubts, orders.sheet)]
    if found:
        rows = [f"**{escape(orders.power_name)}: ready with these orders?**", *(f"- {escape(row)}" for row in found)]
        rows.append("The turn may be judged as soon as you are ready.")
        yes = confirm_ready.button("Ready anyway", *orders.seen, style=ButtonStyle.danger)
        await reply(interaction, "\n".join(rows), controls=[yes, open_editor.button("Edit", *orders.seen)])
        return
    if not orders.is_ready:
        orders = await call(interaction, on_file.set_ready, orders.seen, True)
    await reply(interaction, _readiness(orders), controls=_buttons(orders))


def _readiness(orders: OnFile) -> str:
    sit = orders.sheet.sit
    return escape(
        f"{orders.power_name} is {'ready' if orders.is_ready else 'not ready'} for {sit.variant.title(sit.phase)}."
    )


@action("orders.ready")
async def press_ready(interaction: Interaction, *seen: str) -> None:
    await ask_or_set_ready(interaction, await call(interaction, on_file.look_again, Seen(*seen)))


@action("orders.confirm")
async def confirm_ready(interaction: Interaction, *seen: str) -> None:
    orders = await call(interaction, on_file.set_ready, Seen(*seen), True)
    await update(interaction, _readiness(orders), controls=_buttons(orders))


@action("orders.unready")
async def take_ready_back(interaction: Interaction, *seen: str) -> None:
    orders = await call(interaction, on_file.set_ready, Seen(*seen), False)
    await reply(interaction, _readiness(orders), controls=_buttons(orders))
