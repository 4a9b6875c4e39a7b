"""Civil disorder and Rule 21: printed by default, as they were in stored games, and no disorder in a trial."""

import json
from pathlib import Path

import pytest

from raspad import Game, Move, Support
from raspad.bots.protocol import view_for
from raspad.game.diplomacy_format.exporting import export_game
from raspad.game.file import record_parts
from raspad.game.present import from_state, state_of
from raspad.hosting.turns import judging
from raspad.lessons.course import Exercise
from raspad.variants import build_variant
from tests.support.files import SAMPLES
from tests.support.hosting import LocalSite, database

ONLINE = {"strict_disorder": False, "rule21": False}
SIEGE = {"units": {"France": ["A Bur"], "Germany": ["A Mun", "A Ruh"]}}
ATTACK = [Move("Mun", "Bur"), Support("Ruh", "Mun", "Bur")]
PANDIN = {
    "units": {"England": ["F Lon", "F Wal"], "France": ["A Bre", "F Eng", "F Yor"], "Germany": ["F Nth", "F Bel"]}
}
PARADOX = """England:
F Lon S F Wal - Eng
F Wal - Eng
France:
A Bre - Lon
F Eng C A Bre - Lon
F Yor S A Bre - Lon
Germany:
F Nth S F Bel - Eng
F Bel - Eng"""


def may_retreat(game):
    """Whether France, which sends nothing, keeps the army that Germany dislodges."""
    game.submit(ATTACK, "Germany")
    game.judge()
    assert game.position.units["Bur"].power == "Germany"
    return "Bur" in game.position.dislodged


def army_lands(game):
    game.submit(PARADOX)
    game.judge()
    return game.position.units["Lon"].power == "France"


def stored_as(version, game):
    return Game.from_json(json.dumps(json.loads(game.to_json()) | {"version": version}))


def test_new_games_follow_the_book_and_house_rules_bring_back_online_practice():
    assert not may_retreat(Game.new("classic", SIEGE)) and army_lands(Game.new("classic", PANDIN))
    assert may_retreat(Game.new("classic", SIEGE, rules=ONLINE))
    assert not army_lands(Game.new("classic", PANDIN, rules=ONLINE))


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--variant classic", (True, True)),
        ("--variant classic --no-strict-disorder", (False, True)),
        ("--variant classic --no-rule21", (True, False)),
        ("--variant classic --strict-disorder --rule21", (True, True)),
        ("--variant dissolution", (True, False)),
        ("--variant dissolution-1", (True, False)),
    ],
)
def test_the_flags_of_new(raspad, options, expected):
    raspad(f"new g.json {options}")
    rules = Game.load("g.json").variant.rules
    assert (rules.strict_disorder, rules.rule21) == expected


@pytest.mark.parametrize("version", [1, 2])
def test_an_old_file_keeps_its_rules_through_saving_and_undo(version):
    assert not army_lands(stored_as(version, Game.new("classic", PANDIN)))
    game = Game.new("classic", SIEGE)
    game.edit("rule victory 20")
    game = Game.from_json(stored_as(version, game).to_json())
    assert may_retreat(game.copy())
    game.undo()
    assert game.variant.house == ONLINE and may_retreat(game)


@pytest.mark.parametrize("version", [1, 2])
def test_an_old_file_keeps_the_printed_rules_if_it_or_its_variant_chose_them(version):
    printed = {"strict_disorder": True, "rule21": True}
    data = Game.new("classic").variant.data
    own = build_variant({**data, "rules": {**data["rules"], **printed}})
    for variant, rules in (("classic", printed), (own, {})):
        assert not may_retreat(stored_as(version, Game.new(variant, SIEGE, rules=rules)))
        assert army_lands(stored_as(version, Game.new(variant, PANDIN, rules=rules)))


def test_a_step_from_schema_2_keeps_its_rules_beside_newer_steps():
    def build(house, corrections):
        return build_variant(game.variant.data, house, corrections)

    game = Game.new("classic", SIEGE)
    game.edit("add Italy A Rom")
    new_step = record_parts.encode_step(game.history[0])
    old_step = json.dumps({key: value for key, value in json.loads(new_step).items() if key != "version"})
    state = record_parts.decode(build, record_parts.encode_present(state_of(game)), [old_step, new_step])
    assert [step.variant.house for step in from_state(Game, state).history] == [ONLINE, {}]


def test_with_no_orders_a_power_simply_holds_in_after_a_view_and_a_lesson():
    game = Game.new("classic", SIEGE)
    assert "Bur" in game.after({"Germany": ATTACK}).position.dislodged
    assert may_retreat(view_for(game, "Germany").game())
    assert may_retreat(Exercise(script=None, power="Germany", sit=game.situation).game())


def test_a_trial_stays_one_and_a_real_game_stays_real():
    game = Game.new("classic", SIEGE)
    trial = Game.trial(game.variant, game.position)
    trial.judge()
    assert may_retreat(trial.copy()) and may_retreat(Game.from_json(trial.to_json()))
    trial.undo()
    assert may_retreat(trial.after({}))
    assert not may_retreat(game.after({}))


@pytest.mark.parametrize(("position", "play"), [(SIEGE, may_retreat), (PANDIN, army_lands)])
def test_an_export_says_when_the_printed_rules_bore_on_a_result(position, play):
    printed, online, quiet = (Game.new("classic", position, rules=rules) for rules in ({}, ONLINE, {}))
    play(printed), play(online), quiet.judge()
    exports = [export_game(game, "id") for game in (printed, online, quiet)]
    assert ["DIFFERENT_ADJUDICATION" in each.data["rules"] for each in exports] == [True, False, False]
    assert [len(each.left_out) for each in exports] == [1, 0, 0]


def test_an_imported_game_is_played_by_online_practice(raspad):
    game = Game.new("classic", SIEGE, rules=ONLINE)
    may_retreat(game)
    Path("saved.json").write_text(json.dumps(export_game(game, "id").data))
    raspad("import saved.json g.json")
    imported = Game.load("g.json")
    assert imported.variant.house == ONLINE and [step.is_judged for step in imported.history] == [True]
    assert "Bur" in imported.position.dislodged


def test_with_no_orders_a_power_simply_holds_in_the_sandbox_but_not_in_the_game(tmp_path):
    game = LocalSite(tmp_path).create(variant="classic")
    game.gm("edit", edit="add Austria A Tyr")
    attack = "Tyr - Ven\nTri S Tyr - Ven"
    tried = game.call(None, "POST", "/sandbox", {"orders": {"Austria": attack}})
    assert list(tried["next"]["position"]["dislodged"]) == ["Italy"]
    game.order("Austria", attack), game.gm("judge", phase="S1901M")
    assert game.state["phase"] == "F1901M"


@pytest.mark.parametrize("schema", [1, 2])
def test_a_hosted_game_from_an_old_database_keeps_its_rules(tmp_path, schema):
    with database(tmp_path) as db:
        db.executescript((SAMPLES / f"server-v{schema}.sql").read_text(encoding="utf-8"))
    site = LocalSite(tmp_path)
    id_ = site.host.games()[0].id

    def rules_in_force():
        with site.host.reading(id_) as hosted:
            variants = [hosted.variant, *(step.variant for step in hosted.whole().history)]
        return [{rule: getattr(variant.rules, rule) for rule in ONLINE} for variant in variants]

    before = rules_in_force()
    assert before == [ONLINE] * len(before)
    with site.host.writing(id_) as hosted:
        judging.judge(hosted, by_gm=True)
    site = LocalSite(tmp_path)
    assert rules_in_force() == [*before, ONLINE]
