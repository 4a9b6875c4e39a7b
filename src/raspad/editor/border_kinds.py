"""Guesses which units cross a new border, and keeps each guess up to date until someone confirms it.

A guess depends on the seas that the two provinces share. Those may be joined later, so each change renews it.
"""

from collections.abc import Callable
from itertools import product

import tomlkit
from msgspec.structs import replace

from raspad.editor.documents import Documents, set_row, table_in
from raspad.editor.files import BOARD
from raspad.model.board import Board, Border, Passage, province_of
from raspad.model.units import FLEET
from raspad.variants.board_data import border_faults, read_board
from raspad.variants.faults import Faults


def choices(board: Board, a: str, b: str) -> list[Border]:
    """List every border that these two provinces could have, the likeliest first."""
    by_land = [Border(a, b, Passage.ARMY)]
    coasts = list(product(board.provinces[a].berths(FLEET), board.provinces[b].berths(FLEET)))
    by_both = [Border(here, there, Passage.BOTH) for here, there in coasts]
    by_sea = [Border(here, there, Passage.FLEET) for here, there in coasts]
    share_a_shore = board.neighbours[a] & board.neighbours[b] & board.seas
    in_order = [*by_both, *by_land, *by_sea] if share_a_shore else [*by_land, *by_both, *by_sea]
    return [border for border in in_order if not any(border_faults(border, board.provinces))]


def likeliest(board: Board, a: str, b: str) -> Passage | None:
    """Guess which units cross between two places. Return None if none can."""
    ends = province_of(a), province_of(b)
    if not board.provinces.keys() >= set(ends):
        return None
    return next((border.by for border in choices(board, *ends) if (border.a, border.b) == (a, b)), None)


def note_guess(documents: Documents, border: Border) -> None:
    _set_guessed(documents, {*documents.progress.guessed, border_key(border)})


def forget_guesses(documents: Documents, is_settled: Callable[[Border], bool]) -> None:
    settled = {border_key(border) for border in documents.draft.borders if is_settled(border)}
    _set_guessed(documents, set(documents.progress.guessed) - settled)


def guess_again(documents: Documents) -> None:
    """Bring each guess into line with the board as a command has left it. One that was changed by hand is no guess."""
    if not (documents.has_opened_board and documents.progress.guessed):
        return
    draft, rows = documents.draft, table_in(documents.board, "borders")
    guessed = {key for key in documents.progress.guessed if key in rows}
    assert isinstance(documents.board, tomlkit.TOMLDocument)
    board = read_board(documents.board.unwrap(), Faults(BOARD))
    for border in draft.borders:
        key = border_key(border)
        if key not in guessed:
            continue
        if border.by != likeliest(draft.board, border.a, border.b):
            guessed.remove(key)
        elif by := likeliest(board, border.a, border.b):
            set_row(rows, key, {"by": str(by)})
    _set_guessed(documents, guessed)


def _set_guessed(documents: Documents, keys: set[str]) -> None:
    if keys != set(documents.progress.guessed):
        documents.set_progress(replace(documents.progress, guessed=tuple(sorted(keys))))


def border_key(border: Border) -> str:
    return f"{border.a}-{border.b}"
