"""Reads a variant's folder as it is at one moment, as far as its faults allow."""

import hashlib
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, cast

from raspad.datafile import parse_json, parse_toml
from raspad.draw.geometry import Point
from raspad.draw.layout.outlines import Art, BoardOutlinesData, read_art
from raspad.editor.files import BOARD, OUTLINES, PICTURE, PROGRESS, VARIANT, Files, read_file, read_files
from raspad.editor.progress import FORMAT, Progress, read_progress
from raspad.model.board import Basis, Board, Border, Province
from raspad.model.errors import RaspadError, VariantError
from raspad.model.picture import Image
from raspad.model.units import WING
from raspad.model.variant import Power, Variant
from raspad.textfile import decode, with_plain_spaces, within_limit
from raspad.variants import picture_file
from raspad.variants.board_data import border_of, read_board
from raspad.variants.faults import Faults, quoted, suggest
from raspad.variants.fitting import fit
from raspad.variants.folder import BUILT_IN, HOME, OUTLINES_LIMIT, load_variant, picture_path
from raspad.variants.outline_data import check_outlines
from raspad.variants.oversights import folder_oversights
from raspad.variants.power_data import read_powers
from raspad.variants.shapes import BoardShape, PictureShape, VariantShape
from raspad.variants.spellings import place_spellings

REVISION_LENGTH = 16


def toml_text(raw: bytes | None, name: str) -> str:
    """Decode a TOML file's bytes, just as the variant's loader does."""
    return with_plain_spaces(decode(within_limit(raw or b"", name), name))


def digest(contents: Iterable[bytes | None]) -> str:
    parts = [b"-" if content is None else hashlib.sha256(content).digest() for content in contents]
    return hashlib.sha256(b"".join(parts)).hexdigest()[:REVISION_LENGTH]


def borders_of(board: BoardShape) -> list[Border]:
    """List a board's borders. Faulty ones are included, so that they can be mended, if both provinces exist."""
    borders = [border_of(key, row) for key, row in board.borders.items()]
    return [border for border in borders if len(border.ends) == 2 and border.ends <= board.provinces.keys()]


@lru_cache(maxsize=8)
def read_table(raw: bytes | None, name: str) -> dict[str, Any]:
    """Parse a TOML file's bytes. Return an empty table if they are not TOML."""
    try:
        return parse_toml(toml_text(raw, name), name)
    except RaspadError:
        return {}


@lru_cache(maxsize=2)
def _read_outlines(raw: bytes) -> Art | None:
    faults = Faults(OUTLINES)
    try:
        data = parse_json(decode(within_limit(raw, OUTLINES, OUTLINES_LIMIT)), OUTLINES)
    except RaspadError:
        return None
    if not isinstance(data, dict):
        return None
    check_outlines(data, faults)
    return None if faults.messages else read_art(cast(BoardOutlinesData, data))


class Draft:
    """A snapshot of a variant's folder. What cannot be read is left out, and `faults` says why."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.files = read_files(folder)
        self._written_picture = fit(read_table(self.files[PICTURE], PICTURE), PictureShape, Faults(PICTURE))
        self.picture_name = self._written_picture.file or ""
        self.plays_on_picture = bool(self.picture_name) and self._written_picture.play
        self.picture_bytes = self._read_picture()
        self.revision = digest([*self.files.values(), self.picture_bytes])

    def _read_picture(self) -> bytes | None:
        try:
            return read_file(picture_path(self.folder, self.picture_name)) if self.picture_name else None
        except RaspadError:
            return None

    @cached_property
    def _loaded(self) -> Variant | VariantError:
        try:
            return load_variant(self.folder)
        except VariantError as error:
            return error

    @property
    def is_playable(self) -> bool:
        return not isinstance(self._loaded, VariantError)

    @cached_property
    def faults(self) -> tuple[str, ...]:
        """List what `raspad variant check` does: what stops the variant from loading, or else its oversights."""
        if isinstance(self._loaded, VariantError):
            return self._loaded.faults
        return tuple(folder_oversights(self.folder, self._loaded))

    @cached_property
    def _variant_table(self) -> dict[str, Any]:
        return read_table(self.files[VARIANT], VARIANT)

    @cached_property
    def variant(self) -> VariantShape:
        return fit(self._variant_table, VariantShape, Faults(VARIANT))

    @cached_property
    def lender(self) -> Path | None:
        """Return the bundled folder whose board this variant borrows, if any."""
        name = str(self._variant_table.get("board"))
        return HOME / BUILT_IN[name] if name in BUILT_IN else None

    @cached_property
    def board_files(self) -> Files:
        return read_files(self.lender) if self.lender else self.files

    @cached_property
    def _board_table(self) -> dict[str, Any]:
        return read_table(self.board_files[BOARD], BOARD)

    @cached_property
    def written_board(self) -> BoardShape:
        return fit(self._board_table, BoardShape, Faults(BOARD))

    @cached_property
    def _board_and_faults(self) -> tuple[Board, Faults]:
        faults = Faults(BOARD)
        return read_board(self._board_table, faults), faults

    @property
    def board(self) -> Board:
        return self._board_and_faults[0]

    @property
    def is_board_sound(self) -> bool:
        return not self._board_and_faults[1].messages

    @cached_property
    def borders(self) -> list[Border]:
        return borders_of(self.written_board)

    @cached_property
    def powers(self) -> Mapping[str, Power]:
        return read_powers(self.variant, self.board, None, Faults(VARIANT))

    @cached_property
    def has_wings(self) -> bool:
        start_with_one = any(label.startswith(WING) for power in self.powers.values() for label in power.units)
        return start_with_one or bool(self.variant.rules.wing_vp)

    def province(self, id_: str) -> Province:
        if id_ not in self.board.provinces:
            raise RaspadError(f"unknown province {quoted(id_)}{suggest(id_, self.board.provinces)}")
        return self.board.provinces[id_]

    @cached_property
    def image(self) -> Image | None:
        try:
            return picture_file.prepared(self.picture_bytes, self.picture_name) if self.picture_bytes else None
        except RaspadError:
            return None

    @cached_property
    def points(self) -> Mapping[str, Point]:
        """Map each placed province or coast to its point."""
        spellings = place_spellings(self.board)
        return {spellings.id_of(key): point for key, point in self._written_picture.points.items()}

    @cached_property
    def named(self) -> frozenset[str]:
        """Return the provinces whose names are written on the picture in a game."""
        return frozenset(map(place_spellings(self.board).id_of, self._written_picture.named))

    @cached_property
    def outlines(self) -> Art | None:
        return _read_outlines(self.board_files[OUTLINES] or b"")

    def stored_progress(self) -> Progress:
        """Read checking.json. A damaged file is refused, so that it is not written over."""
        raw = self.files[PROGRESS]
        return self._no_progress() if raw is None else read_progress(raw)

    def _no_progress(self) -> Progress:
        return Progress(FORMAT, checked=(), original=self.written_board)

    @cached_property
    def progress(self) -> Progress:
        try:
            return self.stored_progress()
        except RaspadError:
            return self._no_progress()

    @cached_property
    def original_borders(self) -> Mapping[frozenset[str], Border]:
        """Return the borders as they were before any editing, by their two places."""
        return {border.places: border for border in borders_of(self.progress.original)}

    @cached_property
    def changed_borders(self) -> tuple[str, ...]:
        """List the borders that differ from the original board's, or once did."""
        then, now = (
            {("-".join(sorted((border.a, border.b))), border.by) for border in borders}
            for borders in (self.original_borders.values(), self.borders)
        )
        differing = {key for key, _ in then ^ now} if self.is_board_sound else set()
        return tuple(sorted({*self.progress.changed, *differing}))

    @cached_property
    def checked(self) -> frozenset[str]:
        """Return the checked provinces, less any that has since been given a border by hand."""
        unsure = {end for border in self.borders if border.basis != Basis.CONFIRMED for end in border.ends}
        return frozenset(self.board.provinces.keys() & self.progress.checked) - unsure
