"""Which orders, votes and lists stay on file after a withdrawal, a new submission, an edit or a bot's turn."""

import pytest

from raspad import Game
from raspad.game.orders.absences import with_players_own
from raspad.game.present import cleared_of_orders, credit_to_bot, put_on_file, state_of
from raspad.model.lines import FaultKind

RETREATS, WINTER = "Retreats:\nA War: Ols, Poz", "Winter:\nBuild A War"
AHEAD = ["A War R Ols", "A War R Poz", "Build A War"]


def poland_sends(text, position=None):
    game = Game.new(position=position)
    assert game.submit(text, "PO").ok
    return game


def standing(game):
    back = Game.from_json(game.to_json()).on_file("PO")
    return back.orders, back.ahead


def notes(back):
    return [line.notes[-1] for line in back.lines if line.ranked_for]


@pytest.fixture
def autumn():
    """Poland's lists were sent in Spring."""
    game = poland_sends(f"All hold\n{RETREATS}\n{WINTER}")
    game.judge()
    return game


@pytest.mark.parametrize(
    ("text", "orders", "ahead"),
    [
        ("cancel my order for Warsaw", ["A Gda H", "1: A Aus H"], AHEAD),
        ("cancel all my orders", ["1: A Aus H"], AHEAD),
        ("cancel my retreats", ["A War H", "A Gda H", "1: A Aus H"], ["Build A War"]),
    ],
)
def test_a_withdrawal_takes_only_the_kind_that_it_names(text, orders, ahead):
    game = poland_sends(f"A War H\nA Gda H\n1: A Aus H\n{RETREATS}\n{WINTER}")
    assert game.submit(text, "PO", amend=True).ok
    assert standing(game) == (orders, ahead)


def test_a_second_withdrawal_does_not_bring_back_what_the_first_took(autumn):
    autumn.submit("cancel my Winter orders", "PO", amend=True)
    autumn.submit("cancel my retreats", "PO", amend=True)
    assert standing(autumn) == ([], [])


def test_an_amendment_is_checked_as_one_and_not_stored():
    game = poland_sends("A War H\nA Gda H")
    assert game.check("A Gda - Ols", "PO", amend=True).orders == ["A War H", "A Gda - Ols"]
    assert standing(game) == (["A War H", "A Gda H"], [])


def test_an_amendment_shows_its_own_unread_lines_and_drops_the_earlier_ones():
    game = Game.new()
    game.submit("A War H\nGda - Xyzzy", "PO")
    assert game.submit("A War - Poz", "PO", amend=True).ok
    back = game.submit("A War - Blr\nGda - Plugh", "PO", amend=True)
    assert [line.text for line in back.lines if line.fault] == ["Gda - Plugh"]


def test_a_first_amendment_answers_for_nothing_that_it_withdraws():
    game = Game.new()
    assert not game.submit("cancel my vote on Austria", "PO", amend=True).ok
    assert "PO" in game.awaited


@pytest.mark.parametrize("first", ["A War H", "1: A Aus H", ""])
def test_a_second_submission_is_kept_as_typed_and_said_to_replace_the_first(first):
    game = poland_sends(first)
    assert list(game.submit("Warsaw to Poznan # as agreed", "PO").replaced) == ["PO"]
    assert game.submissions["PO"] == "Warsaw to Poznan # as agreed"


def test_orders_are_said_to_replace_lists_of_this_phase_but_not_of_an_earlier_one(autumn):
    assert not autumn.submit("All hold", "PO").replaced
    assert list(poland_sends(RETREATS).submit("All hold", "PO").replaced) == ["PO"]


def test_a_text_from_several_powers_leaves_each_only_its_own_lines():
    game = Game.new()
    game.submit("Poland:\nA War H\n1: A Aus H\nEgypt:\nA Cai H")
    assert game.submissions == {"PO": "A War H\n1: A Aus H", "EG": "A Cai H"}


def test_undoing_an_edit_keeps_the_orders_sent_since_and_the_earlier_lists(autumn):
    autumn.edit("add UK A Lvi")
    autumn.submit("A Gda - Ols", "PO")
    autumn.undo()
    assert standing(autumn) == (["A Gda - Ols"], AHEAD)


def test_a_copy_without_orders_has_no_order_or_vote_of_this_phase(autumn):
    autumn.submit("A Gda - Ols\n1: A Aus H", "PO")
    assert standing(cleared_of_orders(autumn)) == ([], AHEAD)


def test_a_replay_holds_no_vote_unless_asked_for():
    game = poland_sends("1: A Aus H")
    game.judge()
    assert game.replay() == game.replay(votes=False) != game.replay(votes=True)


def test_each_choice_of_a_list_is_read_back_with_its_own_fate():
    position = {"phase": "S1992R", "units": {}, "dislodged": {"PO": {"A War": ["Ols", "Poz"]}}}
    back = Game.new(position=position).check(f"A War: Lvi, Ols, Poz\n{WINTER}", "PO")
    assert [bool(line.fault) for line in back.lines if line.ranked_for] == [True, False, False, False]
    assert notes(back)[1:] == [
        "choice 2, taken as the first that is legal",
        "choice 3, not needed",
        "choice 1, sent ahead for Winter",
    ]
    assert notes(Game.new().check(RETREATS, "PO"))[0] == "choice 1, if it is dislodged this year"


def test_an_amendment_in_winter_replaces_the_order_for_the_same_site():
    game = poland_sends("Build A War\nBuild A Gda", {"phase": "W1992A", "units": {}})
    game.submit("Build F Gda", "PO", amend=True)
    assert standing(game) == (["Build A War", "Build F Gda"], [])


def test_a_list_that_covers_one_power_leaves_the_later_ones_awaited():
    game = poland_sends(WINTER, {"phase": "F1992M", "units": {}})
    game.judge()
    assert "PO" not in game.awaited and "UK" in game.awaited


def stand_in(game, bots_text):
    bots = cleared_of_orders(game)
    bots.submit(bots_text, "PO")
    put_on_file(game, "PO", with_players_own(game.situation, state_of(bots).filed["PO"], state_of(game).filed["PO"]))
    credit_to_bot(game, "PO")


@pytest.mark.parametrize(
    ("sent", "vote", "ahead"),
    [("Retreats:\nA War: Lvi", "1: A Hun H", ["A War R Lvi"]), ("2: A Aus H", "2: A Aus H", AHEAD[:2])],
)
def test_a_stand_in_gives_only_what_the_player_did_not(sent, vote, ahead):
    game = poland_sends(sent)
    stand_in(game, f"A War H\n1: A Hun H\n{RETREATS}")
    assert standing(game) == (["A War H", vote], ahead)


def test_a_stand_in_does_not_bring_back_a_withdrawn_list(autumn):
    autumn.submit("cancel my Winter orders", "PO", amend=True)
    stand_in(autumn, "A War H")
    assert standing(autumn) == (["A War H"], AHEAD[:2])


def test_a_power_with_no_unit_is_named_as_absent_only_in_winter():
    """In a movement phase it can only vote, so its absence is a secret."""
    for phase, named in [("F1992M", False), ("W1992A", True)]:
        silent = Game.new(position={"phase": phase, "units": {}})
        played = silent.copy()
        played.submit("Build A War" if named else "1: A Aus H", "PO"), credit_to_bot(played, "PO")
        assert ("PO" in silent.judge().data.get("missed", ())) == named
        assert ("PO" in played.judge().data.get("bots", ())) == named


def test_a_stand_ins_retreat_gives_way_to_the_players_list_and_fills_the_gap():
    retreats = {"PO": {"A War": ["Ols", "Poz"], "A Gda": ["Ols", "Poz"]}}
    game = poland_sends("A War: Poz, Ols", {"phase": "S1992R", "units": {}, "dislodged": retreats})
    stand_in(game, "A War D\nA Gda R Ols")
    assert sorted(standing(game)[0]) == ["A Gda R Ols", "A War R Poz"]


def test_a_retreat_that_is_amended_replaces_the_list_and_can_be_withdrawn():
    position = {"phase": "S1992R", "units": {}, "dislodged": {"PO": {"A War": ["Ols", "Poz"]}}}
    game = poland_sends("A War: Poz, Ols", position)
    game.submit("A War D", "PO", amend=True)
    assert standing(game) == (["A War D"], [])
    assert game.submit("cancel my retreats", "PO", amend=True).ok
    assert standing(game) == ([], [])


def test_a_second_amendment_in_winter_does_not_add_the_builds_sent_ahead_again():
    game = poland_sends(WINTER, {"phase": "F1992M", "units": {}})
    game.judge()
    game.submit("Build A Gda", "PO", amend=True), game.submit("Build F Gda", "PO", amend=True)
    assert standing(game) == (["Build F Gda", "Build A War"], [])


def test_a_withdrawal_that_finds_nothing_is_read_back_with_its_words_and_the_reason():
    back = poland_sends("A War H").submit("cancel my vote on Austria", "PO", amend=True)
    [line] = [line for line in back.lines if line.fault]
    assert (line.power, line.text, line.fault.kind) == ("PO", "cancel my vote on Austria", FaultKind.UNREADABLE)
    assert "no such vote" in str(line.fault)


def test_a_plain_retreat_can_be_changed_and_withdrawn():
    position = {"phase": "S1992R", "units": {}, "dislodged": {"PO": {"A War": ["Ols", "Poz"], "A Gda": ["Ols"]}}}
    game = poland_sends("A War R Poz", position)
    assert game.submit("A Gda D", "PO", amend=True).orders == ["A War R Poz", "A Gda D"]
    assert game.submit("cancel my retreats", "PO", amend=True).ok
    assert standing(game) == ([], [])


def test_only_an_amendment_that_orders_for_this_phase_answers_it():
    game = poland_sends(RETREATS)
    game.submit(WINTER, "PO", amend=True)
    assert "PO" in game.awaited
    game.submit("A War H", "PO", amend=True), game.submit("Winter:\nBuild F Gda", "PO", amend=True)
    assert "PO" not in game.awaited


def test_a_list_is_read_back_as_typed_and_later_as_it_then_stands():
    game = Game.new()
    typed = game.submit("A War - Poz\nWinter:\ndisband Warsaw", "PO")
    assert typed.lines[-1].text == "disband Warsaw"
    game.judge()
    assert [line.text for line in game.on_file("PO").lines] == ["Disband A Poz"]


def test_a_copy_of_a_loaded_game_may_be_saved_over_its_file(tmp_path):
    path = tmp_path / "game.json"
    poland_sends("A War H").save(path)
    twin = Game.load(path).copy()
    twin.submit("A War - Poz", "PO")
    twin.save(path)
    assert standing(Game.load(path)) == (["A War - Poz"], [])


def test_a_game_may_be_saved_over_a_file_that_holds_the_very_same(tmp_path):
    path = tmp_path / "game.json"
    poland_sends("A War H").save(path)
    poland_sends("A War H").save(path)
    assert standing(Game.load(path)) == (["A War H"], [])
