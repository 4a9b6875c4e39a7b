"""Turns a variant's data, house rules and border corrections into a Variant."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from msgspec import UNSET
from msgspec.structs import asdict

from raspad.model.board import Board
from raspad.model.errors import RaspadError, VariantError
from raspad.model.favor_map import FavorMap
from raspad.model.frozen import EMPTY, freeze
from raspad.model.picture import Image
from raspad.model.rules import DpRules, FavorRules, Paradox, Rules
from raspad.model.variant import Setup, Variant
from raspad.variants.board_data import corrected, read_board
from raspad.variants.faults import Faults, check_characters
from raspad.variants.fitting import fit
from raspad.variants.house_rules import with_house_rules
from raspad.variants.outline_data import check_outlines
from raspad.variants.picture_data import read_picture
from raspad.variants.power_data import read_powers
from raspad.variants.shapes import LARGEST, ImageShape, SetupShape, VariantShape

FORMAT = 1
MOST_SLICES = 5
_OTHER_FILES = ("board", "outlines", "picture")  # the keys of a variant's data that do not come from variant.toml


def build_variant(
    data: Mapping[str, Any], house: Mapping[str, Any] | None = None, corrections: Sequence[str] = ()
) -> Variant:
    """Build a Variant. Equal inputs share one, and so share its caches."""
    image = None
    if isinstance(data, Mapping) and "image" in data:  # it may be megabytes long, so it stays out of the key
        image = _read_image(data["image"])
        data = without_image(data)
    return _build(cache_key([data, house or {}, list(corrections)]), image)


def _read_image(data: object) -> Image:
    faults = Faults("variant").at("image")
    written = fit(data if isinstance(data, Mapping) else {}, ImageShape, faults)
    if faults.messages:
        raise VariantError(*faults.messages)
    return _first_equal(Image(written.kind, written.width, written.height, written.base64))


@lru_cache(maxsize=8)
def _first_equal(image: Image) -> Image:
    """Return the first equal image seen, so that games with different house rules share one copy in memory."""
    return image


def without_image(data: Mapping[str, Any]) -> dict[str, Any]:
    """Return a variant's data without its picture. It plays the same, and is drawn as a diagram."""
    return {key: value for key, value in data.items() if key != "image"}


def image_data(image: Image) -> dict[str, Any]:
    """Return an image as a variant's data holds it, under `image`."""
    return {"kind": image.kind, "width": image.width, "height": image.height, "base64": image.base64}


def cache_key(data: object) -> str:
    """Write the data as JSON, which is also how a game file will hold it. A TOML date becomes text."""
    return json.dumps(data, default=lambda value: dict(value) if isinstance(value, Mapping) else str(value))


@lru_cache(maxsize=32)
def _build(key: str, image: Image | None) -> Variant:
    data, house, corrections = json.loads(key)
    if not isinstance(data, dict):
        raise VariantError("variant.toml: must be a table of keys, such as format and name")
    if not isinstance(house, dict):
        raise RaspadError('house rules: must be names with values, such as {"victory": 25}')
    variant, setups = _read_variant(data, image)
    variant = with_house_rules(variant, setups, house)
    if corrections:
        return replace(variant, board=corrected(variant.board, corrections), corrections=tuple(corrections))
    return variant


def _read_variant(data: dict[str, Any], image: Image | None) -> tuple[Variant, Mapping[str, SetupShape]]:
    """Read the variant as its designer wrote it, and its set-ups for fewer players."""
    faults = Faults("variant.toml")
    check_characters({key: value for key, value in data.items() if key not in _OTHER_FILES}, faults)
    written = fit(data, VariantShape, faults)
    if written.format > FORMAT:
        raise VariantError(f"variant.toml: format: {written.format} is from a newer Raspad; upgrade to read it")
    if isinstance(written.outlines, str):
        check_characters(written.outlines, faults.at("outlines"))
    elif written.outlines:
        check_outlines(written.outlines, faults.in_file("outlines.json"))
    board = read_board(written.board, faults.in_file("board.toml"))
    picture = None
    if written.picture is not UNSET:
        picture = read_picture(written.picture, image, board, faults.in_file("picture.toml"))
    rules = _rules(written, board, faults.at("rules"))
    if rules.paradox == Paradox.ONE_AT_A_TIME and "rule21" not in data["rules"]:
        rules = rules._replace(rule21=False)  # §3.11.2 sends every paradox to the Szykman rule
    dp = _dp_rules(written, faults.at("dp"))
    favor_map = _favor_map(written, faults.at("favor"))
    favor = _favor_rules(written, data, faults.at("favor"))
    powers = read_powers(written, board, favor_map, faults)
    for count, setup in written.setups.items():
        _check_setup(count, setup, list(written.powers), faults.at("setups", count))
    if faults.messages:
        raise VariantError(*faults.messages)
    variant = Variant(
        name=written.name,
        data=freeze({**data, "image": image_data(image)} if image else data),
        house=EMPTY,
        corrections=(),
        board=board,
        powers=powers,
        rules=rules,
        dp=dp,
        favor=favor,
        favor_map=favor_map,
        setup=Setup(),
        picture=picture,
    )
    return variant, written.setups


def _rules(written: VariantShape, board: Board, faults: Faults) -> Rules:
    rules = Rules(**asdict(written.rules))
    total_vp = sum(board.vp.values())
    # A victory that was refused has given way to the default, which is no fault of the designer's.
    if total_vp and rules.victory > total_vp and not faults.at("victory").is_reported:
        faults.at("victory").add(f"the board has only {total_vp} VP")
    faults.at("disband_order").keep_known(rules.disband_order, board.provinces, "province")
    faults.at("paradox_order").keep_known(rules.paradox_order, board.provinces, "province")
    return rules


def _dp_rules(written: VariantShape, faults: Faults) -> DpRules | None:
    if written.dp is UNSET:
        return None
    dp = DpRules(**asdict(written.dp))
    if dp.maximum and dp.minimum > dp.maximum:
        faults.at("minimum").add("is above the maximum")
    return dp


def _favor_rules(written: VariantShape, data: Mapping[str, Any], faults: Faults) -> FavorRules:
    if written.favor is UNSET:
        return FavorRules()
    favor = FavorRules(*(getattr(written.favor, key) for key in FavorRules._fields))
    if "moves_after_kick" not in data["favor"]:  # a kick never raises the limit
        return favor._replace(moves_after_kick=min(favor.moves_after_kick, favor.moves))
    is_sound = not (faults.at("moves").is_reported or faults.at("moves_after_kick").is_reported)
    if is_sound and favor.moves_after_kick > favor.moves:
        faults.at("moves_after_kick").add(f"must be at most {favor.moves}, which is the limit without a kick")
    return favor


def _favor_map(written: VariantShape, faults: Faults) -> FavorMap | None:
    if written.favor is UNSET:
        return None
    slices = written.favor.slices
    are_letters = all(re.fullmatch("[A-Z]", slice_) for slice_ in slices)
    are_different = len(set(slices)) == len(slices)
    if not (are_letters and are_different and 1 <= len(slices) <= MOST_SLICES):
        faults.at("slices").add("must list one to five different capital letters")
        return None
    return FavorMap.of(slices, written.favor.lean)


def _check_setup(count: str, setup: SetupShape, players: Sequence[str], faults: Faults) -> None:
    if not count.isdecimal() or len(count) > len(str(LARGEST)):
        faults.add("name a set-up by its number of players")
    seated = list(faults.at("unplayed").keep_known(setup.unplayed, players, "player"))
    for side in setup.sides:
        seated += faults.at("sides").keep_known(side, players, "player")
    if setup.joiner:
        seated += faults.at("joiner").keep_known([setup.joiner], players, "player")
    if (setup.sides or setup.joiner) and sorted(seated) != sorted(players):
        faults.at("sides").add("each power must be on one side, or unplayed, or the joiner")
