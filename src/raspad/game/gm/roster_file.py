"""Reads a list of players, as a GM types it or saves it from a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from raspad.model.errors import RaspadError, TooLargeError
from raspad.model.roster import Player
from raspad.model.variant import Variant
from raspad.report.layout import printable

LONGEST_FILE = 100_000  # characters
LONGEST_NAME = 254  # as for an e-mail address
NO_WISH = ("", "?", "-", "any", "random")
_NOT_A_ROW = ("#", "```", "sep=")  # a comment, a chat's code fence, and Excel's hint
_DELIMITER = re.compile(r"[,;\t]")
_QUOTED = re.compile(r'"[^"]*"')
_BETWEEN_POWERS = re.compile(r"[>/,;+&()\n]|\band\b")
_BRACKETED_ADDRESS = re.compile(r"[<(]([^<>()\s@]*@[^<>()\s@]+)[>)]")  # Anna <anna@example.org>, or Anna (@anna)


class Entry(NamedTuple):
    line: int
    powers: tuple[str, ...]  # the player's own; or, before a deal, their wishes, best first
    player: Player


class _Column(Enum):
    POWER = auto()
    NAME = auto()
    HANDLE = auto()
    OTHER = auto()  # such as notes, or a form's timestamp


# The first to match wins, so that "Discord name" is a handle and "Power name" a power.
_HEADINGS = {
    _Column.POWER: re.compile(r"\b(powers?|country|countries|nation|seat|choices?|preferences?|wish|wishes)\b"),
    _Column.HANDLE: re.compile(r"\b(handles?|e?mails?|address(es)?|discord|forum|nick(name)?|user ?name|contact)\b"),
    _Column.NAME: re.compile(r"\b(name|player|person)\b"),
}
_LONE_HEADINGS = ("name", "names", "player", "players", "player name")


class _Row(NamedTuple):
    line: int
    cells: list[str]


def read_entries(variant: Variant, text: str, *, to_deal: bool = False) -> list[Entry]:
    """Read a roster's entries.

    Without a header, a line is power, name, handles, or starts with the name. A list that is to be dealt may leave the
    powers out.
    """
    if len(text) > LONGEST_FILE:
        raise TooLargeError(f"a roster may have at most {LONGEST_FILE:,} characters")
    rows = _without_empty_columns(list(_rows(unicodedata.normalize("NFC", text))))
    columns, rows = _under_header(variant, rows)
    if not rows:
        raise RaspadError("the roster names nobody; write a line for each player: power, name, handles")
    powers_come_first = any(_begins_with_power(variant, row) for row in rows)
    entries, faults = [], []
    for row in rows:
        try:
            layout = columns or _unheaded_columns(variant, row, powers_come_first, to_deal)
            entries.append(_entry(variant, row, layout))
        except RaspadError as error:
            faults.append(f"line {row.line}: {error}")
    if faults:
        raise RaspadError("\n".join(faults[: len(variant.players)]))
    return entries


def _unheaded_columns(variant: Variant, row: _Row, powers_come_first: bool, to_deal: bool) -> list[_Column]:
    """Guess a row's columns: `Poland, Anna, @anna`, or `Anna, @anna, Poland` if no line starts with a power."""
    later = [_Column.POWER if _names_powers(variant, cell) else _Column.HANDLE for cell in row.cells[1:]]
    if powers_come_first or not (to_deal or _Column.POWER in later):
        return [_Column.POWER, _Column.NAME]
    return [_Column.NAME, *later]


def _rows(text: str) -> Iterator[_Row]:
    reader = csv.reader(io.StringIO(text), delimiter=_delimiter(text), skipinitialspace=True)
    for cells in reader:
        stripped = [cell.strip() for cell in cells]
        if any(stripped) and not stripped[0].startswith(_NOT_A_ROW):
            yield _Row(reader.line_num, stripped)


def _without_empty_columns(rows: Sequence[_Row]) -> list[_Row]:
    used = {index for row in rows for index, cell in enumerate(row.cells) if cell}
    return [_Row(row.line, [cell for index, cell in enumerate(row.cells) if index in used]) for row in rows]


def _delimiter(text: str) -> str:
    """Pick the delimiter that comes first on the most lines. A later one may be inside a name or a list of handles."""
    firsts = [found[0] for line in _QUOTED.sub("", text).splitlines() if (found := _DELIMITER.search(line))]
    return max("\t;,", key=firsts.count) if firsts else ","


def _under_header(variant: Variant, rows: list[_Row]) -> tuple[list[_Column], list[_Row]]:
    """Return the header's columns, if there is a header, and the rows below it. Anything above it is a title."""
    above = list(takewhile(lambda row: not any(_names_powers(variant, cell) for cell in row.cells), rows))
    for index, row in enumerate(above):
        if _is_header(row):
            return [_column(cell) for cell in row.cells], rows[index + 1 :]
    for row in above:
        if len(row.cells) > 1 and _Column.POWER in map(_column, row.cells) and "@" not in "".join(row.cells):
            header = ", ".join(row.cells)[:80]
            raise RaspadError(f"line {row.line}: the header {header!r} has no column of names; head one Name or Player")
    return [], rows


def _is_header(row: _Row) -> bool:
    """Return whether a row is a header, such as `Country, Player` or `Name`, and not a title such as `Player list`."""
    columns = [_column(cell) for cell in row.cells]
    if _Column.NAME not in columns:
        return False
    return _Column.POWER in columns or _Column.HANDLE in columns or row.cells[0].casefold() in _LONE_HEADINGS


def _column(heading: str) -> _Column:
    if "@" in heading:  # an address, even if it is player@mail.org
        return _Column.OTHER
    words = re.sub(r"[^a-z]+", " ", heading.casefold())
    return next((column for column, pattern in _HEADINGS.items() if pattern.search(words)), _Column.OTHER)


def _begins_with_power(variant: Variant, row: _Row) -> bool:
    first = row.cells[0]
    is_ranking = ">" in _BRACKETED_ADDRESS.sub("", first)  # so that a ranking with a typo is not taken for a name
    return is_ranking or first.casefold() in NO_WISH or _names_powers(variant, first)


def _names_powers(variant: Variant, cell: str) -> bool:
    try:
        return bool(_powers(variant, cell))
    except RaspadError:
        return False


def _powers(variant: Variant, cell: str) -> list[str]:
    """Read the powers in a cell, such as `Poland`, `PO > Saudi Arabia` or `PO UK RO`."""
    powers = []
    for piece in _BETWEEN_POWERS.split(cell):
        if piece.strip().casefold() in NO_WISH:
            continue
        try:
            powers.append(variant.player(piece.strip()))
        except RaspadError as unknown:
            try:
                powers += [variant.player(word) for word in piece.split()]
            except RaspadError:
                raise unknown from None
    return powers


def _entry(variant: Variant, row: _Row, columns: Sequence[_Column]) -> Entry:
    cells: dict[_Column, list[str]] = {column: [] for column in _Column}
    for index, cell in enumerate(row.cells):
        column = columns[index] if index < len(columns) else _Column.HANDLE
        cells[column].append(cell)
    powers = [power for cell in cells[_Column.POWER] for power in _powers(variant, cell)]
    name = " ".join(cells[_Column.NAME])
    if "\n" in name:
        raise RaspadError("a name runs over several lines; is a quotation mark left open?")
    player = _player(name, cells[_Column.HANDLE])
    for word in (player.name, *player.handles):
        if len(word) > LONGEST_NAME:
            raise RaspadError(f"a name or a handle may have at most {LONGEST_NAME} characters")
        if _names_powers(variant, word) and not _is_own_nickname(variant, word, player, powers):
            raise RaspadError(
                f"{word!r} is a power, not a name or a handle; powers go first, and several in one cell, as A > B"
            )
    return Entry(row.line, tuple(dict.fromkeys(powers)), player)


def _is_own_nickname(variant: Variant, word: str, player: Player, powers: Sequence[str]) -> bool:
    """Return whether a handle is the name of the player's own power, as is common on a game's chat server."""
    return word in player.handles and _powers(variant, word) == list(powers)


def _player(name: str, handle_cells: Sequence[str]) -> Player:
    handles = _BRACKETED_ADDRESS.findall(name)
    for cell in handle_cells:
        for part in re.split(r"[,;\n]", _BRACKETED_ADDRESS.sub(r",\1,", cell)):
            words = part.split()
            # A chat name may have a space in it, but `@anna anna@example.org` is two handles.
            handles += words if all("@" in word for word in words) else [part]
    tidied = filter(None, map(_tidy, handles))
    return Player(_tidy(_BRACKETED_ADDRESS.sub("", name)), tuple(dict.fromkeys(tidied)))


def _tidy(text: str) -> str:
    return " ".join(printable(text).split())
