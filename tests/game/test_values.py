"""Orders mean what was read back, and values cannot be changed."""

import copy
import json
import pickle
import random
import re
from pathlib import Path

import pytest

from raspad import Build, Convoy, Game, Hold, Move, RaspadError, Support, Vote
from raspad.model.phase import Phase
from raspad.notation.lenient import reader
from raspad.variants import build_variant
from tests.support.files import SAMPLES


def reloaded(game):
    return Game.from_json(game.to_json())


@pytest.mark.parametrize("keep", [lambda game: game, reloaded])
def test_an_edit_does_not_change_what_a_pending_order_means(keep):
    game = Game.new("classic")
    assert game.submit("F Lon - Nor", "England").orders == ["F Lon - Nth"]
    game = keep(game)
    game.edit("add border Lon Nwg")
    game = keep(game)
    game.judge()
    assert "F Nth" in game.position.to_dict()["units"]["England"]


def test_stored_text_is_never_read_again(monkeypatch):
    game = Game.new()
    game.submit("Warsaw to Prague\n2 DP on Austria supports Warsaw to Prague", "PO")
    monkeypatch.setattr("raspad.game.orders.submission.read", None)
    monkeypatch.setattr(reader, "LenientReader", None)
    game = reloaded(game)
    game.judge(), game.judge(), game.undo(), game.undo(), game.edit("remove Bra")
    assert reloaded(game).judge().data["destroyed"][0]["unit"] == "A Pra"


def test_an_order_is_vetted_again_after_each_edit_and_outlives_one_that_is_undone():
    game = Game.new()
    game.submit("A War - Lvi\nA Gda - Blr", "PO")
    assert [bool(line.fault) for line in game.on_file("PO").lines] == [False, True]
    game.edit("remove War", "add border Gda Blr")
    game = reloaded(game)
    assert game.on_file("PO").orders == ["A Gda - Blr"]
    assert "there is no unit in Warsaw" in str(game.briefing("PO"))
    assert game.copy().judge()
    game.undo()
    assert game.on_file("PO").orders == ["A War - Lvi"]
    assert [line.order.at for line in game.on_file("PO").void] == ["Gda"]


def test_the_gm_is_told_whose_orders_an_edit_made_illegal(raspad):
    raspad("new g.json")
    raspad("submit g.json -", stdin="Poland:\nA War - Lvi\nEgypt:\nA Cai H")
    said = raspad("edit g.json remove border War Lvi")
    assert "Tell Poland" in said and "Warsaw does not border Lviv" in said and "Egypt" not in said


def test_values_pass_through_no_reader(monkeypatch):
    monkeypatch.setattr("raspad.game.orders.submission.read", None)
    game = Game.new()
    back = game.submit([Move("War", "Pra"), Vote(2, Support("Aus", "War", "Pra"))], "PO")
    assert back.orders == ["A War - Pra", "2: A Aus S A War - Pra"] == game.submissions["PO"].splitlines()
    winter = Game.new(position={"phase": "W1992A"})
    assert winter.submit(Move("N1q", "N2n"), "PO").orders == ["E N1q - N2n"]
    assert reloaded(winter).judge().data["orders"]


@pytest.mark.parametrize(
    ("value", "read_back"),
    [
        (Move("Warsaw", "prague"), "A War - Pra"),
        (Move("A War", "Pargue"), "A War - Pra"),
        (Vote(1, Hold("War")), "A War H"),
        (Vote(2, "Austria holds"), "2: A Aus H"),
    ],
)
def test_a_value_may_use_any_name_that_text_may(value, read_back):
    assert Game.new().check([value], "PO").orders == [read_back]
    assert Game.new().check(["Poland:", value]).orders == [read_back]


@pytest.mark.parametrize("name", ["Spain (north coast)", "Spa north", "spa/north", "north coast of Spain", "Spa/nc"])
def test_a_value_may_spell_out_a_coast(name):
    game = Game.new("classic", {"units": {"France": ["F Por"]}})
    assert game.check(Move("French F Por", name), "France").orders == ["F Por - Spa/nc"]


def test_a_guess_at_a_values_name_is_disclosed():
    assert "read 'Nor' as North Sea" in str(Game.new("classic").check(Move("Lon", "Nor"), "England"))


def test_a_game_starts_from_anothers_variant_and_position():
    game = Game.new(rules={"victory": 30}, corrections="add Inc-Tbz")
    game.judge()
    twin = Game.new(game.variant, game.position)
    assert (twin.variant, twin.position) == (game.variant, game.position)


@pytest.mark.parametrize(
    ("value", "complaint"),
    [
        (Vote(2, Vote(1, Hold("Aus"))), "must be for an order"),
        (Move("War", "Atlantis"), "'Atlantis' is not a place"),
        (Move("War", "Pra\nA Gda - Poz"), "is not a place"),
        (Move("War", "N2n"), "mixes provinces"),
        (Vote(0, Hold("Aus")), "from 1 to 999"),
        (Build("Z", "War"), "not a kind of unit"),
        (Convoy("Cai", "War", "Pra"), "belongs to Egypt"),
    ],
)
def test_a_bad_value_is_not_kept_and_spoils_no_other(value, complaint):
    game = Game.new()
    back = game.submit([value, Hold("Gda")], "PO")
    assert back.orders == ["A Gda H"] and complaint in str(back)
    assert complaint in str(reloaded(game).on_file("PO"))


def test_a_value_with_no_power_is_questioned_and_any_other_type_is_an_error():
    assert "whose order" in str(Game.new().check(Hold("War")))
    with pytest.raises(TypeError):
        Game.new().check([7], "PO")


def containers(value, seen):
    """Every dict, list and set that can be reached by public names."""
    if id(value) in seen or isinstance(value, str | int | float | None):
        return
    seen[id(value)] = value
    if isinstance(value, dict | list | set):
        yield value
    if isinstance(value, dict):
        parts = value.values()
    elif isinstance(value, list | tuple | set | frozenset):
        parts = value
    else:
        names = [name for name in dir(value) if not name.startswith("_") and name != "spaces"]
        parts = [part for name in names if not callable(part := getattr(value, name))]
    for part in parts:
        yield from containers(part, seen)


def test_nothing_in_a_position_variant_or_report_can_be_changed():
    played = Game.load(SAMPLES / "game-v1.json")
    played.edit("add PO A Ols", "embassy PO N0z")
    report = played.judge()
    played.end()
    fresh = Game.new()
    values = [fresh.position, fresh.variant, report.data, played.position, played.report("S1992M").data]
    found = list(containers([*values, *(step.position for step in played.history)], {}))[1:]
    assert len(found) > 500
    for container in found:
        with pytest.raises(TypeError):
            container.clear()
    with pytest.raises(AttributeError):
        fresh.variant.board.vp = {}


def test_a_variants_data_can_be_copied_to_make_another():
    data = copy.deepcopy(Game.new("classic").variant.data)
    data["rules"]["victory"] = 10
    assert build_variant(data).rules.victory == 10


def test_equal_positions_hash_alike_however_they_were_made():
    game = Game.new()
    for _ in range(4):
        game.judge()
        twins = [reloaded(game), Game.new("dissolution", game.position), Game.new(position=game.position.to_dict())]
        assert {twin.position for twin in twins} == {game.position} == {pickle.loads(pickle.dumps(game.position))}
    assert len({step.position for step in game.history}) == 4


def test_judging_a_copy_leaves_its_original_whole(monkeypatch):
    game = Game.new()
    game.submit("A War - Lvi", "PO")
    game.judge()
    game.copy().judge()
    monkeypatch.setattr("raspad.judge.phases.turn.judge_movement", None)
    assert "A War - Lvi" in str(game.report())


def test_phases_sort_in_the_order_of_play():
    names = ["S1901M", "S1901R", "F1901M", "F1901R", "W1901A", "S1902M"]
    shuffled = random.Random(0).sample(names, len(names))
    assert list(map(str, sorted(map(Phase.parse, shuffled)))) == names


def test_types_equal_the_strings_that_they_replace():
    game = Game.new("classic")
    assert game.position.phase == (1901, "S", "M") and game.position.units["Par"].kind == "A"
    game.end()
    assert json.loads(json.dumps(game.outcome)) == game.outcome == {"draw": sorted(game.variant.players)}


def test_a_classic_draw_is_shared_only_by_powers_with_units():
    position = {
        "phase": "S1905R",
        "units": {"France": ["A Bur"], "Turkey": ["A Con"]},
        "dislodged": {"Germany": {"A Bur": ["Mun"]}},
        "centers": {"France": ["Par"], "Germany": ["Mun"], "Turkey": ["Con"], "Italy": ["Tun"]},
    }
    game = Game.new("classic", position)
    with pytest.raises(RaspadError, match="France, Germany, Turkey"):
        game.end(["France", "Germany", "Italy", "Turkey"])
    game.end()
    assert game.outcome == {"draw": ["France", "Germany", "Turkey"]}


def test_in_dissolution_a_survivor_with_no_unit_shares_a_draw():
    game = Game.new(position={"units": {"PO": ["A War"]}, "centers": {"PO": ["War"], "UK": ["Kyv"]}})
    game.end()
    assert game.outcome == {"draw": ["PO", "UK"]}


def test_no_message_in_classic_speaks_of_dissolution():
    game = Game.new("classic")
    said = [game.edit("add England F Nth", "add England A Wal", "add border Par Mun", "add border Lon Iri")]
    orders = "A Wal - Eng - Bel\nA Lvp - Nth - Nth - Bel\nF Lon C A Wal - Bel\nF Edi - Nth - Nwy\n1: A Par H"
    said += [str(game.submit(orders, "England")), str(game.briefing("England")), str(game.judge())]
    winter = Game.new("classic", {"phase": "W1901A", "units": {}})
    said.append(" ".join(line["message"] for line in winter.check("Build W Par", "France").to_dict()["lines"]))
    assert not re.search(r"\bwings?\b|§", " ".join(said))


def test_a_border_hint_is_for_the_writer_and_the_gm_and_only_for_near_provinces(raspad):
    raspad("new g.json")
    command = "raspad edit GAME add border Alx Lib"
    said = raspad("submit g.json -", stdin="Egypt:\nF Alx - Lib\nIran:\nA Teh - Ram")
    assert said.count("add border") == 1 and command in said
    raspad("judge g.json --force")
    for format_ in ("text", "markdown", "bbcode", "json"):
        public = raspad(f"report g.json --format {format_}")
        assert "does not border Libyan Sea" in public and "add border" not in public
    assert command in raspad("report g.json --gm")
    assert "raspad edit" not in str(Game.new().check("F Alx - Lib", "EG"))


def test_an_escape_code_in_a_name_stays_text_in_the_terminal(raspad):
    raspad("variant copy classic v")
    file = Path("v/variant.toml")
    text = re.sub(r'(?m)^name = "', r'name = "\\u001b[2J', file.read_text(encoding="utf-8"))
    file.write_text(text.replace("[powers.France]", '[powers.France]\nname = "F\\u001b]0;x\\u0007"'), encoding="utf-8")
    commands = ["variant check v", "new g.json --variant v", "status g.json", "submit g.json -", "show g.json"]
    commands += ["edit g.json remove Vie", "judge g.json --bots", "undo g.json", "end g.json", "undo g.json"]
    said = "".join(raspad(command, stdin="Austria:\nA Vie H") for command in commands)
    assert "]0;x" in said and "[2J" in said and not re.search("[\x00-\x09\x0b-\x1f]", said)
