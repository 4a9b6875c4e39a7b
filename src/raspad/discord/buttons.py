"""Buttons, menus and forms that keep their state in their `custom_id`, so that they work after a restart.

Anyone who can see a control can press it. Its handler opens the game as the caller, and hosting refuses the rest.
"""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

import discord
from cachetools import TTLCache
from discord import ui

from raspad import RaspadError
from raspad.discord.replies import Controls, answer_with_form, receive, reply, report_failure
from raspad.discord.text import shortened
from raspad.discord.work import Interaction

LONGEST_ID = 100
LONGEST_BUTTON_LABEL = 80
LONGEST_PLACEHOLDER = 100
LONGEST_FORM_LABEL = 45
TOO_OLD = "this is too old to use; run the command again"

Handler = Callable[..., Awaitable[None]]  # takes the interaction, and then each part of the state as text

_actions: dict[str, "Action"] = {}
_unopened_forms: TTLCache[tuple[int, str], ui.Modal] = TTLCache(maxsize=500, ttl=15 * 60)  # by user and interaction


@dataclass(frozen=True)
class Action:
    """What a control does. Its name is in messages that have been sent, so it must not change."""

    name: str
    handler: Handler
    opens_form: bool

    def custom_id(self, *state: str | int) -> str:
        custom_id = ":".join([self.name, *(str(part).replace("%", "%25").replace(":", "%3A") for part in state)])
        if len(custom_id) > LONGEST_ID:
            raise ValueError(f"the state of {self.name} takes more than {LONGEST_ID} characters")
        return custom_id

    def button(
        self,
        label: str,
        *state: str | int,
        style: discord.ButtonStyle = discord.ButtonStyle.secondary,
        row: int | None = None,
        disabled: bool = False,
    ) -> ui.Button[Any]:
        label = shortened(label, LONGEST_BUTTON_LABEL)
        return ui.Button(label=label, custom_id=self.custom_id(*state), style=style, row=row, disabled=disabled)

    def select(
        self,
        placeholder: str,
        options: Sequence[discord.SelectOption],
        *state: str | int,
        min_values: int = 1,
        max_values: int = 1,
        row: int | None = None,
    ) -> ui.Select[Any]:
        return ui.Select(
            placeholder=shortened(placeholder, LONGEST_PLACEHOLDER),
            options=list(options),
            custom_id=self.custom_id(*state),
            min_values=min_values,
            max_values=max_values,
            row=row,
        )

    def user_select(self, placeholder: str, *state: str | int, row: int | None = None) -> ui.UserSelect[Any]:
        placeholder = shortened(placeholder, LONGEST_PLACEHOLDER)
        return ui.UserSelect(placeholder=placeholder, custom_id=self.custom_id(*state), row=row)

    async def show_form(self, interaction: Interaction, title: str, fields: Controls, *state: str | int) -> None:
        """Open a form, whose answers come to this action. If it is too late for that, offer a button that opens it."""
        form = ui.Modal(title=shortened(title, LONGEST_FORM_LABEL), custom_id=self.custom_id(*state))
        for field in fields:
            form.add_item(field)
        form.stop()  # so that discord.py does not keep it
        if not await answer_with_form(interaction, form):
            _unopened_forms[interaction.user.id, str(interaction.id)] = form
            button = _open_form.button("Open the form", interaction.id, style=discord.ButtonStyle.primary)
            await reply(interaction, "The form is ready.", controls=[button])


def action(name: str, *, opens_form: bool = False) -> Callable[[Handler], Action]:
    """Make a function the handler of the controls that have this name."""

    def register(handler: Handler) -> Action:
        if name in _actions:
            raise ValueError(f"there are two actions called {name}")
        _actions[name] = Action(name, handler, opens_form)
        return _actions[name]

    return register


async def on_interaction(interaction: Interaction) -> None:
    """Pass a press, a choice or a filled form to its action."""
    if interaction.type not in (discord.InteractionType.component, discord.InteractionType.modal_submit):
        return
    name, *state = _data(interaction)["custom_id"].split(":")
    found = _actions.get(name)
    if not await receive(interaction, opens_form=found is not None and found.opens_form):
        return
    try:
        if found is None:
            raise RaspadError(TOO_OLD)
        await found.handler(interaction, *map(unquote, state))
    except Exception as error:
        await report_failure(interaction, error)


@action("form", opens_form=True)
async def _open_form(interaction: Interaction, asked_in: str) -> None:
    form = _unopened_forms.get((interaction.user.id, asked_in))
    if form is None or not await answer_with_form(interaction, form):
        raise RaspadError(TOO_OLD)


def text_field(
    name: str,
    label: str,
    *,
    default: str = "",
    long: bool = False,
    required: bool = True,
    placeholder: str | None = None,
    max_length: int | None = None,
    description: str | None = None,
) -> ui.Label[Any]:
    box: ui.TextInput[Any] = ui.TextInput(
        custom_id=name,
        style=discord.TextStyle.paragraph if long else discord.TextStyle.short,
        default=default or None,
        required=required,
        placeholder=placeholder and shortened(placeholder, LONGEST_PLACEHOLDER),
        max_length=max_length,
    )
    return ui.Label(text=shortened(label, LONGEST_FORM_LABEL), description=description, component=box)


def chosen(interaction: Interaction) -> list[str]:
    """List what was chosen in a menu."""
    return list(_data(interaction).get("values", ()))


def filled(interaction: Interaction) -> dict[str, str]:
    """Give what was typed in a form, by the name of each field."""
    return {field["custom_id"]: field.get("value") or "" for field in _fields(interaction) if "values" not in field}


def chosen_in(interaction: Interaction, name: str) -> list[str]:
    """List what was chosen in one of a form's menus."""
    return [value for field in _fields(interaction) if field["custom_id"] == name for value in field["values"] or ()]


def _fields(interaction: Interaction) -> Iterator[dict[str, Any]]:
    for row in _data(interaction)["components"]:
        yield from [row["component"]] if "component" in row else row.get("components", ())


def _data(interaction: Interaction) -> dict[str, Any]:
    return dict(interaction.data or {})
