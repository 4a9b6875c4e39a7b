"""Invented names for provinces, powers and slices."""

import json
import re
from itertools import pairwise

import pytest

from raspad import Game
from raspad.bots import LanguageModel, RandomBot, Strategist, order_for, view_for
from raspad.bots.simulation import play
from raspad.bots.simulation.renaming import renaming_for
from raspad.bots.simulation.renaming.names import syllables
from raspad.notation.lexicon import lexicon
from raspad.notation.tokens import words_of
from raspad.notation.vocabulary import KEYWORDS
from raspad.variants import build_variant, load_variant
from tests.support import casefile
from tests.support.files import ROOT
from tests.support.language_model import StandIn, badly, well
from tests.support.pictured import the_ford

VARIANTS = ["dissolution", "dissolution-1", "classic", "armed-neutrals"]


def real_names_in(text, real):
    """Codes are matched as they are written, since `War` and `Con` are words too. Names are matched in any case."""
    named = [*real.board.provinces.values(), *real.powers.values()]
    codes = [*(each.id for each in named), *(real.favor_map.spaces if real.favor_map else ())]
    names = [*words_of(real.name)[:1], *(name for each in named for name in (each.name, *each.aliases))]
    pattern = rf"\b(?:{'|'.join(map(re.escape, codes))}|(?i:{'|'.join(map(re.escape, names))}))\b"
    return set(re.findall(pattern, text))


def unordered(value):
    if isinstance(value, dict):
        return {key: unordered(item) for key, item in value.items()}
    return sorted(map(unordered, value), key=repr) if isinstance(value, list) else value


def results(game, to_real=lambda value: value):
    """What the last judging did. Its sentences are left out, since they list names in order."""
    report = game.report().to_dict()
    rows = [
        [row[key] for key in ("power", "at", "type", "result", "dislodged", "disabled")] for row in report["orders"]
    ]
    votes = [[vote[key] for key in ("power", "order", "counted", "fate")] for vote in game.votes()]
    return sorted(to_real(rows)), sorted(to_real(votes)), unordered(to_real(game.position.to_dict()))


def play_side_by_side(real, seed, years):
    renaming = renaming_for(real.variant, seed)
    game, stop = renaming.game(real), real.position.phase.year + years
    while not game.outcome and game.position.phase.year < stop:
        for number, power in enumerate(game.awaited):
            if game.position.phase.is_winter and number % 2:
                continue  # so that the judge chooses its disbands
            back = order_for(game, power, RandomBot() if number % 3 else Strategist(), seed)
            real.submit(renaming.to_real(game.submissions[power]), renaming.to_real(power))
            assert all(line.order for line in back.lines)
        game.judge()
        real.judge()
        assert results(game, renaming.to_real) == results(real)
    return game


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("variant", "options"),
    [
        *((name, {}) for name in VARIANTS),
        ("classic", {"rules": {"players": 2}}),
        ("dissolution", {"favor": "random", "rules": {"lean": "mirrored"}, "corrections": "remove Gda-War"}),
    ],
)
def test_a_renamed_game_is_judged_as_the_real_one(variant, options, seed):
    play_side_by_side(Game.new(variant, seed=seed, **options), seed, years=3)


@pytest.mark.slow
@pytest.mark.parametrize("file", ["szykman", "criss-cross"])
@pytest.mark.parametrize("seed", range(3))
def test_a_paradox_stops_the_same_army(file, seed):
    for case in casefile.read_cases(casefile.CASES / f"{file}.txt"):
        (_, lines), *_ = case.blocks
        if not any(line.startswith("neutral") for line in lines):
            real = casefile.start(case)
            renaming = renaming_for(real.variant, seed)
            game, new = renaming.game(real), {**renaming.provinces, **renaming.powers}
            casefile.play(real, lines)
            casefile.play(game, [re.sub(r"\w+", lambda word, new=new: new.get(word[0], word[0]), at) for at in lines])
            assert results(game, renaming.to_real) == results(real), case.title


def test_the_judge_disbands_the_same_unit():
    position = {"phase": "W1901A", "units": {"France": ["A Bur", "A Gas", "A Pic"]}, "centers": {"France": ["Par"]}}
    for seed in range(2):
        real = Game.new("classic", position)
        renaming = renaming_for(real.variant, seed)
        game = renaming.game(real)
        game.judge()
        assert renaming.to_real(list(game.position.units)) == ["Pic"]


@pytest.mark.slow
@pytest.mark.parametrize("name", VARIANTS)
def test_the_data_keeps_no_real_name_or_order(name):
    real = load_variant(name)
    renaming = renaming_for(real, 7)
    variant = renaming.variant
    assert not real_names_in(json.dumps({**variant.data, "credit": ""}), real)
    assert variant.by_slice.keys().isdisjoint(real.by_slice)
    for ids, real_ids in ((variant.players, real.players), (variant.board.provinces, real.board.provinces)):
        assert list(ids) == sorted(ids)
        assert sorted(renaming.to_real(list(ids))) == sorted(real_ids)
        assert renaming.to_real(list(ids)) != list(real_ids)
    reader = lexicon(variant)
    for province in variant.board.provinces.values():
        assert not reader.space(province.id.lower())
        for typed in (province.id, province.name, province.name[:4]):
            assert reader.province(words_of(typed), 0).options == (province.id,)
    assert renaming_for(real, 8).provinces != renaming.provinces


def test_no_code_is_a_word_that_the_notation_knows():
    source = " ".join(file.read_text(encoding="utf-8") for file in (ROOT / "src/raspad/notation").rglob("*.py"))
    assert not set(syllables()) & {*KEYWORDS, *re.findall(r"\b[a-z]{3}\b", source)}


@pytest.mark.slow
def test_a_designers_game_is_kept_drawn_and_replayed_without_its_picture(tmp_path):
    real = Game.new(the_ford(tmp_path / "ford"))
    play_side_by_side(real, 3, years=1).save(tmp_path / "kept.json")
    kept = Game.load(tmp_path / "kept.json")
    assert real.variant.image
    assert not kept.variant.image
    assert not real_names_in(kept.svg(), real.variant)
    assert kept.variant.name in kept.replay()


@pytest.mark.slow
def test_a_large_board_gets_longer_codes():
    ids = [f"Pr{number}" for number in range(600)]
    board = {
        "provinces": {id_: {"terrain": "inland", "vp": 1} for id_ in ids},
        "borders": {f"{a}-{b}": {"by": "army"} for a, b in pairwise(ids)},
    }
    powers = {id_: {"homes": [id_], "units": [f"A {id_}"]} for id_ in ids[:2]}  # each has its province's id
    real = Game.new(build_variant({"format": 1, "name": "Long", "board": board, "powers": powers}))
    assert len(play_side_by_side(real, 0, years=1).variant.board.provinces) == len(ids)


@pytest.mark.slow
@pytest.mark.parametrize("name", VARIANTS)
def test_no_description_has_a_real_name(name):
    real = Game.new(name)
    game = renaming_for(real.variant, 2).game(real)
    while game.position.phase.year < real.position.phase.year + 2:
        for power in game.awaited[:2]:
            assert not real_names_in(view_for(game, power).describe(), real.variant)
        for power in game.awaited:
            order_for(game, power, Strategist(), 0)
        game.judge()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["dissolution", "classic"])
def test_no_prompt_has_a_real_name(name):
    real = Game.new(name)
    game = renaming_for(real.variant, 2).game(real)
    with StandIn(lambda request: (well if request.number % 3 else badly)(request)) as server:
        model = LanguageModel("small", server.url, advice=10)
        bots = {power: model if number < 2 else Strategist() for number, power in enumerate(game.variant.players)}
        play(game, bots, 1)
    assert {request.purpose for request in server.requests} == {"orders", "talk"}
    for request in server.requests:
        assert not real_names_in(request.text + json.dumps(request.schema), real.variant)
