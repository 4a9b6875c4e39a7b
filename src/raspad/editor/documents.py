"""Edits the folder's TOML files for one command, keeping their comments and order."""

from collections.abc import Callable, Mapping, MutableMapping
from functools import cache, cached_property
from typing import Any

import tomlkit
from msgspec.structs import replace
from tomlkit import items
from tomlkit.exceptions import TOMLKitError

from raspad.datafile import parse_toml
from raspad.editor.draft import Draft, read_table, toml_text
from raspad.editor.files import BOARD, OUTLINES, PICTURE, PROGRESS, VARIANT, Change
from raspad.editor.progress import Progress
from raspad.model.errors import RaspadError
from raspad.textfile import within_limit
from raspad.variants.folder import BUNDLED, HOME, name_of_copy

Table = MutableMapping[str, Any]
# By file name, a text and its parsed document. tomlkit is slow on a board, so each command passes it to the next.
ParseCache = dict[str, tuple[str, tomlkit.TOMLDocument]]
# No file relies on one that is saved after it, in case the machine stops between the two.
_SAVING_ORDER = (PROGRESS, OUTLINES, BOARD, VARIANT, PICTURE)


class Documents:
    def __init__(self, draft: Draft, parse_cache: ParseCache | None = None) -> None:
        self.draft = draft
        self._parse_cache = {} if parse_cache is None else parse_cache
        self._open: dict[str, tomlkit.TOMLDocument] = {}
        self._whole: dict[str, bytes] = {}
        self._progress: Progress | None = None

    @cached_property
    def variant(self) -> Table:
        return self._parse(VARIANT, self.draft.files[VARIANT])

    @cached_property
    def picture(self) -> Table:
        return self._parse(PICTURE, self.draft.files[PICTURE])

    @cached_property
    def board(self) -> Table:
        """Open board.toml for editing.

        This first records the original board, copies in a borrowed one, and gives a copy a name of its own.
        """
        if self.draft.files[PROGRESS] is None or self.draft.changed_borders != self.draft.progress.changed:
            self.set_progress(self.draft.stored_progress())
        if self.draft.lender:
            self._stop_borrowing()
        if self.draft.variant.name in _bundled_names():  # it was copied by hand, and is about to differ
            self.variant["name"] = name_of_copy(self.draft.variant.name, self.draft.folder)
        return self._parse(BOARD, self.draft.board_files[BOARD])

    @property
    def has_opened_board(self) -> bool:
        return BOARD in self._open

    @property
    def progress(self) -> Progress:
        """Return checking.json as this command has left it so far."""
        return self._progress or self.draft.stored_progress()

    def set_progress(self, progress: Progress) -> None:
        self._progress = progress
        self._whole[PROGRESS] = replace(progress, changed=self.draft.changed_borders).to_bytes()

    def _stop_borrowing(self) -> None:
        for name in (BOARD, OUTLINES):
            lent = self.draft.board_files[name]
            if self.draft.files[name] not in (None, lent):
                raise RaspadError(f"{VARIANT} borrows a board, yet the folder has a {name}; remove one or the other")
            if lent is not None:
                self._whole[name] = lent
        del self.variant["board"]

    def _parse(self, name: str, raw: bytes | None) -> Table:
        text = toml_text(raw, name)
        cached = self._parse_cache.pop(name, None)  # a command that is refused may leave it half changed
        self._open[name] = cached[1] if cached and cached[0] == text else _document(text, name)
        return self._open[name]

    def changes(self) -> dict[str, Change]:
        contents = dict(self._whole)
        for name, document in self._open.items():
            before, text = self.draft.files[name], document.as_string()
            if text != toml_text(before, name):
                contents[name] = _as_saved(text, name, has_windows_lines=b"\r" in (before or b""))
                _check_says_the_same(document, contents[name], name)
            self._parse_cache[name] = text, document
        changes = {name: Change(self.draft.files[name], contents[name]) for name in _SAVING_ORDER if name in contents}
        return {name: change for name, change in changes.items() if change.before != change.after}


@cache
def _bundled_names() -> set[str]:
    return {read_table((HOME / folder / VARIANT).read_bytes(), VARIANT)["name"] for folder in BUNDLED.values()}


def _document(text: str, name: str) -> tomlkit.TOMLDocument:
    try:
        parse_toml(text, name)  # tomlkit is given only what is within the limits
        return tomlkit.parse(text)
    except RaspadError as error:
        raise RaspadError(f"{error}; mend it by hand first") from None
    except TOMLKitError as error:
        raise RaspadError(f"{name} cannot be edited here, so mend it by hand first: {error}") from None


def _as_saved(text: str, name: str, has_windows_lines: bool) -> bytes:
    return within_limit((text.replace("\n", "\r\n") if has_windows_lines else text).encode(), name)


def _check_says_the_same(document: tomlkit.TOMLDocument, saved: bytes, name: str) -> None:
    """Refuse the edit if the saved text would read back differently. tomlkit writes some layouts of a table wrongly."""
    if read_table(saved, name) != document.unwrap():
        raise RaspadError(f"{name} is laid out in a way that would not survive this edit, so make it by hand")


def table_in(parent: Table, key: str) -> Table:
    """Return the table under this key, making it if it is missing."""
    if key not in parent:
        parent[key] = tomlkit.table()
    table = parent[key]
    if not isinstance(table, MutableMapping):
        raise RaspadError(f"{key} is not a table, so mend it by hand first")
    return table


def set_row(table: Table, key: str, values: Mapping[str, object]) -> None:
    """Change these keys of a row such as `War = { vp = 2 }`, or add the row. None removes a key."""
    row = table.get(key)
    if isinstance(row, MutableMapping) and not isinstance(row, items.InlineTable):  # it has a heading of its own
        for name, value in values.items():
            if value is None:
                row.pop(name, None)
            elif row.get(name) != value:
                set_key(row, name, value)
        return
    merged = {**row, **values} if isinstance(row, items.InlineTable) else values
    kept = {name: value for name, value in merged.items() if value is not None}
    if row != kept:
        set_key(table, key, _inline(kept))


def set_key(table: Table, key: str, value: object) -> None:
    """Set a key.

    A new one goes before the blank lines and comments that end its table, since they belong to the next.
    """
    end = value if isinstance(value, items.Table) else table
    lead_in = [] if key in table else _take_lead_in(table)
    table[key] = value
    if isinstance(end, items.Table):
        end.value.body.extend((None, item) for item in lead_in)


def _take_lead_in(table: object) -> list[items.Item]:
    if not isinstance(table, items.Table):
        return []
    body = table.value.body
    taken: list[items.Item] = []
    while body and isinstance(body[-1][1], items.Whitespace | items.Comment):
        taken.insert(0, body.pop()[1])
    return taken or (_take_lead_in(body[-1][1]) if body else [])


def _inline(values: Mapping[str, Any]) -> object:
    """Make an inline table, spaced as in the bundled files."""
    pairs = [f"{tomlkit.key(name).as_string()} = {tomlkit.item(value).as_string()}" for name, value in values.items()]
    return tomlkit.value(f"{{ {', '.join(pairs)} }}")


def remove_from(table: Table, key: str, is_unwanted: Callable[[str], bool]) -> None:
    """Take the unwanted texts out of the list under this key, if there is one."""
    texts = table.get(key)
    if isinstance(texts, list):
        for index in reversed(range(len(texts))):
            if isinstance(texts[index], str) and is_unwanted(texts[index]):
                del texts[index]


def add_to(table: Table, row: str, key: str, text: str) -> None:
    texts = table[row].get(key)
    if not isinstance(texts, list):
        set_row(table, row, {key: [text]})
    elif text not in texts:
        texts.append(text)
