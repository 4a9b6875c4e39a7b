"""What a GM by post sees and sends: whole turns, deadlines, replacements and corrected reports."""

import json
from datetime import datetime
from pathlib import Path

import pytest

from raspad import Game, RaspadError
from raspad.cli.post.status import status
from raspad.game.gm.mailing import Mailing

DEADLINE = "Saturday 6 May 2079, 19:00 Asia/Tokyo (10:00 UTC)"
SET_DEADLINE = "deadline g.json '2079-05-06 19:00' --zone asia/tokyo"


def burgundy_falls(french="A Bur H"):
    """Autumn 1901's moves have been judged: Germany dislodged France from Burgundy, and England took Belgium."""
    position = {
        "phase": "F1901M",
        "units": {"France": ["A Bur"], "Germany": ["A Mun", "A Ruh"], "England": ["F Nth"]},
        "centers": {"France": ["Par", "Mar"], "Germany": ["Mun", "Kie"], "England": ["Lon"]},
    }
    game = Game.new("classic", position)
    for power, orders in {"France": french, "Germany": "Mun - Bur\nRuh S Mun - Bur", "England": "Nth - Bel"}.items():
        assert game.submit(orders, power).ok
    game.judge()
    return game


def sent_out(phase=None):
    mailing = Mailing.of(Game.load("g.json"), phase)
    return [str(mailing.post()), *(str(letter.document()) for letter in mailing.letters().values())]


def test_retreats_are_published_with_their_moves():
    game = burgundy_falls()
    game.submit("A Bur - Gas", "France")
    game.judge()
    mailing = Mailing.of(game)
    post, letters = str(mailing.post()), mailing.letters()
    assert post.index("A Mun - Bur") < post.index("Retreats: France") < post.index("Belgium") < post.index("Standings")
    assert post.count("Standings") == post.count("Next:") == 1
    german, french = (str(letters[power].document()) for power in ("Germany", "France"))
    assert "A Mun - Bur" in german and "no orders" not in german
    assert french.index("A Bur H") < french.index("A Bur R Gas")
    assert mailing.maps() == {"board": game.svg("F1901M"), "board-retreats": game.svg("F1901R")}
    assert mailing.post_data() == {**game.report().to_dict(), "earlier": [game.report("F1901M").to_dict()]}
    assert [own["phase"] for own in letters["Germany"].to_dict()["earlier"]] == ["F1901M"]
    assert "Retreats: France" not in str(Mailing.of(game, "F1901M").post())


@pytest.mark.parametrize(("sent_in_winter", "first"), [("", "F1901M"), ("Build F Lon", "W1901A")])
def test_a_winter_played_only_from_lists_is_published_with_its_autumn(sent_in_winter, first):
    game = burgundy_falls("A Bur H\nRetreats:\nA Bur: Gas\nWinter:\nBuild A Par")
    game.judge()
    if sent_in_winter:
        game.submit(sent_in_winter, "England")
    game.judge()
    assert str(Mailing.of(game).judged[0].position.phase) == first


def test_a_deadline_is_shown_for_its_own_phase_only(raspad):
    raspad("new g.json --variant classic")
    assert DEADLINE in raspad(SET_DEADLINE)
    assert all(DEADLINE in text for text in [raspad("status g.json"), *sent_out()])
    assert Mailing.of(Game.load("g.json")).post_data()["deadline"]["at"] == "2079-05-06T19:00:00+09:00"
    raspad("judge g.json --force")
    assert not any("2079" in text for text in [raspad("status g.json"), raspad("deadline g.json"), *sent_out()])
    raspad("judge g.json --force")
    assert "Asia/Tokyo (Sunday 16:00 UTC), which has passed" in raspad("deadline g.json '2001-01-01 1:00'")
    assert all("2001" in text for text in sent_out())
    assert not any("2001" in text for text in sent_out("S1901M"))
    assert "no deadline" in raspad("deadline g.json --clear")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("'2027-05-06 19:00'", "add --zone"),
        ("'2027-05-06 19:00' --zone Warsaw", "not a time zone"),
        ("'2025-03-30 02:30' --zone Europe/Warsaw", "clocks change"),
        ("'2025-10-26 02:30' --zone Europe/Warsaw", "clocks change"),
        ("'0001-01-01 00:00' --zone Asia/Tokyo", "year must be"),
    ],
)
def test_a_deadline_that_is_no_one_moment_is_refused(raspad, arguments, cause):
    raspad("new g.json --variant classic")
    assert cause in raspad(f"deadline g.json {arguments}", 1)
    assert Game.load("g.json").deadline is None


def french_players(raspad):
    return [row["player"] for row in json.loads(raspad("standings g.json --format json")) if row["power"] == "France"]


def test_a_replacement_is_announced_once_and_has_only_their_own_years(raspad):
    raspad("new g.json --variant classic")
    raspad("roster g.json --set 'France, Zoe'")
    assert "post will say" not in raspad("roster g.json --set 'France, Anna'")  # nothing has been played
    for _ in range(3):
        raspad("judge g.json --force")
    news = "France has a new player from Fall 1902."
    raspad("roster g.json --remove France")
    assert news in raspad("roster g.json --set 'France, Marek'")
    assert news in sent_out()[0] and "no player" not in sent_out()[0] and "Marek" not in sent_out()[0]
    assert french_players(raspad) == ["Anna", "Anna"]
    assert news in raspad("judge g.json --force")
    assert news not in raspad("judge g.json --force")
    assert french_players(raspad) == ["Anna", "Anna, then Marek", "Marek"]


@pytest.mark.parametrize("change", ["'France, Anna, @anna'", "'France, Anna' --correction"])
def test_a_corrected_name_replaces_nobody(raspad, change):
    raspad("new g.json --variant classic")
    raspad("roster g.json --set 'France, Ana, @anna'")
    raspad("judge g.json --force")
    raspad(f"roster g.json --set {change} --set 'Italy, Named Late'")
    assert "player from" not in raspad("judge g.json --force")
    assert french_players(raspad) == ["Anna"]


def test_after_an_undo_the_report_says_what_changed():
    game = burgundy_falls()
    game.judge()
    game.undo(), game.undo()
    game = Game.from_json(game.to_json())
    game.submit("Nth - Hol", "England")
    change, retreat = game.judge().data["changes"]
    assert retreat.startswith("France, A Bur: now") and "may retreat to Bel" in retreat
    assert change == "England, F Nth: now F Nth - Hol (Moved); was F Nth - Bel (Moved)."
    assert change in str(game.report())
    assert game.judge().data["changes"] == ["Holland: now taken by England.", "Belgium: no longer taken by England."]
    assert "earlier_results" not in game.to_json()


def test_a_changed_vote_that_changes_no_result_is_not_told():
    game = Game.new()
    game.submit("All hold", "PO")
    game.judge(), game.undo()
    assert game.submit("All hold\n1: A Aus H", "PO").ok
    assert "No order or result has changed." in str(game.judge())


def test_status_shows_embassies_that_builds_sent_ahead_leave_unordered(raspad):
    game = Game.new()
    game.edit("remove War")
    game.judge()
    assert game.submit("All hold\nWinter:\nBuild A War", "PO").ok
    game.judge()
    game.save("g.json")
    assert "Poland" in raspad("status g.json").partition("No orders for their embassies")[2]
    raspad("submit g.json - --power PO --amend", stdin="E N1q - N2n")
    assert "No orders for their embassies" not in raspad("status g.json")


def test_status_lists_questions_and_keeps_their_words_off_standard_output(raspad, capsys):
    game = Game.new("classic")
    game.submit("Par - Bur or Pic\nMar H", "France")
    game.save("g.json")
    status.callback(Path("g.json"))
    public, aside = capsys.readouterr()
    assert "France" in public.partition("Open questions")[2] and "Bur" not in public
    assert "Par - Bur or Pic" in aside


@pytest.mark.parametrize("header", ["Country, E-mail", "Our game\nPower;Discord name"])
def test_a_roster_without_a_column_of_names_says_so(raspad, header):
    raspad("new g.json --variant classic")
    row = "France;@anna" if ";" in header else "France, anna@example.org"
    assert "has no column of names" in raspad("roster g.json -", 1, stdin=f"{header}\n{row}\n")


@pytest.mark.parametrize("text", ["", "\n# nothing yet\n"])
def test_an_empty_file_of_corrections_is_named(raspad, text):
    Path("none.txt").write_text(text)
    assert "none.txt has no corrections" in raspad("new g.json --corrections none.txt")
    assert "none.txt has no edits" in raspad("edit g.json --file none.txt", 1)


def test_a_deadline_needs_a_zone():
    with pytest.raises(RaspadError, match="time zone"):
        Game.new("classic").set_deadline(datetime(2027, 5, 6))
