import csv
import json
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from raspad import Game, TooLargeError
from raspad.model.favor_map import Space
from raspad.notation import vocabulary
from raspad.notation.notes import ROUTE_IGNORED
from tests.support.dense import crowded_game, submissions
from tests.support.files import SAMPLES, outside


def samples():
    for line in (SAMPLES / "notation.txt").read_text(encoding="utf-8").splitlines()[1:]:
        if line.startswith("@"):
            variant, _, position = line[2:].partition(" ")
        else:
            power, _, rest = line.partition(" | ")
            typed, _, expected = rest.rpartition(" | ")
            yield pytest.param(variant, position, power, typed, expected, id=typed)


def reading(back):
    faults = [line.fault.kind for line in back.lines if line.fault]
    return faults[0] if faults else "; ".join(back.written(line) for lines in back.kept.values() for line in lines)


@pytest.mark.parametrize(("variant", "position", "power", "typed", "expected"), list(samples()))
def test_a_line(variant, position, power, typed, expected):
    back = Game.new(variant, json.loads(position or "{}")).check(typed, power)
    assert reading(back) == expected, back


def assert_saving_changes_nothing(game):
    saved = Game.from_json(game.to_json())
    assert saved.judge().to_dict() == game.judge().to_dict()
    assert saved.votes() == game.votes()


@pytest.mark.parametrize(("variant", "position", "power", "typed", "expected"), list(samples()))
def test_a_line_under_a_heading_means_the_same_once_saved(variant, position, power, typed, expected):
    game = Game.new(variant, json.loads(position or "{}"))
    back = game.submit(f"{power}:\n{typed}")
    for owner, lines in back.kept.items():
        again = game.check(game.submissions[owner], owner).kept.get(owner, [])
        assert [(x.order, x.points) for x in again] == [(x.order, x.points) for x in lines]
    assert_saving_changes_nothing(game)


def test_each_unit_of_a_shared_order_has_its_own_words():
    back = Game.new().check("A Gda and A War and A Kyv support Poz - Ols", "PO")
    assert [line.text for line in back.lines] == [f"A {at} support Poz - Ols" for at in ("Gda", "War", "Kyv")]


@pytest.mark.slow
def test_more_orders_than_lines_are_stored_and_judged():
    game = Game.new()
    game.submit("Poland:\n" + "A War H; A Gda - Poz\n" * 2600)
    assert_saving_changes_nothing(game)
    assert "Poz" in game.position.units


def test_the_outside_samples():
    with outside("notation.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    assert len(rows) > 30
    for row in rows:
        assert reading(Game.new().check(row["typed"], row["power"])).removeprefix("2: ") == row["read as"]


POSTS = """\
Subject: Re: Spring 1992 orders
Hi GM,

[b]Poland - Spring 1992[/b]
[quote="Poland"]A War - Poz
A Gda - Ols
1: A Aus H[/quote]
Changed my mind:
A War - Pra
A Gda H
DP
2: A Aus S War - Pra

Cheers,
Poland
---
sam (Ukraine) — Today at 10:32
```
Kyiv to Lviv
```
## Egypt
A Cai H
YU A Bgd - Hun
"""


def test_a_page_of_posts():
    game = Game.new()
    back = game.submit(POSTS)
    assert back.ok
    assert back.orders == [
        "A War - Pra",
        "A Gda H",
        "2: A Aus S A War - Pra",
        "A Kyv - Lvi",
        "A Cai H",
        "A Bgd - Hun",
    ]
    assert_saving_changes_nothing(game)


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("A War - Pra\n> Ukraine wrote:\n> Good luck\n2: A Aus H", {"PO": 2}),
        ("[quote]\nUkraine:\nA Kyv - Lvi\n[/quote]\nA War - Pra", {"PO": 1}),
        ("A War - Pra\n> Autumn 1991\n> A Gda - Poz\nAll others hold", {"PO": 2}),
        ("A War - Pra\n-----Original Message-----\nFrom: Bob\nA War - Lvi", {"PO": 1}),
        ("A War - Pra\n\nUkriane:\n2: A Aus H", {"PO": 1, "UK": 1}),
        ("A War - Pra\n\nUkraine - Bob\n2: A Aus H", {"PO": 1, "UK": 1}),
    ],
)
def test_old_text_and_loose_headings(text, kept):
    back = Game.new().check(f"Poland:\n{text}")
    assert back.ok and back.orders[0] == "A War - Pra"
    assert {power: len(lines) for power, lines in back.kept.items()} == kept


def test_a_line_with_points_is_never_published():
    game = Game.new()
    game.submit("2: A Gda S A Aus - Hun\nA War - Mos (1 DP)", "PO")
    assert game.judge().to_dict() == Game.new().judge().to_dict()


def test_two_short_names_are_not_taken_for_one_long_one():
    assert Game.new("classic").check("F Lon - Nor", "England").orders == ["F Lon - Nth"]


CONVOY_TO_BELGIUM = {"units": {"England": ["A Lon", "F Eng", "F Nth"]}}


@pytest.mark.parametrize("typed", ["A Lon - Eng - Bel", "Lon - Bel via Eng"])
def test_a_route_that_is_ignored_is_noted(typed):
    back = Game.new("classic", CONVOY_TO_BELGIUM).check(typed, "England")
    assert back.orders == ["A Lon - Bel via convoy"]
    assert back.lines[0].notes == (ROUTE_IGNORED,)


@pytest.mark.parametrize("typed", ["A Lon - Bel", "A Lon - Bel via convoy", "Lon to Bel by convoy"])
def test_a_convoy_with_no_route_has_no_note(typed):
    (line,) = Game.new("classic", CONVOY_TO_BELGIUM).check(typed, "England").lines
    assert line.order and not line.fault and not line.notes


@pytest.mark.parametrize("typed", ["A Cai - Asw - Khm", "Cai - Khm via Asw"])
def test_a_route_that_counts_has_no_note(typed):
    (line,) = Game.new().check(typed, "EG").lines
    assert line.order.path == ("Asw",) and not line.notes


@pytest.mark.parametrize(
    "typed",
    [
        "E N1q H",
        "E N1q - N2n",
        "E N1q - N5a",
        "E N1q S N1p - N2o",
        "nlq to n2n",
        "N1q supports N1p",
        "N1q to the perimeter",
        "NATO embassy holds",
        "Embassy to N2n",
    ],
)
def test_every_place_in_an_embassy_order_is_a_space(typed):
    (line,) = Game.new("dissolution", {"phase": "W1992A"}).check(typed, "PO").lines
    places = [getattr(line.order, field, None) for field in ("at", "origin", "to", "target")]
    assert {type(place) for place in places if place} == {Space}


@pytest.mark.parametrize(("heading", "powers"), [("Egipt:", ["EG"]), ("Polnad:", ["PO"]), ("Plans:", [])])
def test_a_misspelt_heading_names_a_power_only_if_it_is_close(heading, powers):
    assert list(Game.new().check(f"{heading}\nAll hold").kept) == powers


def test_a_seat_orders_no_other_power():
    game = Game.new()
    back = game.submit("A War H\nUkraine:\nA Kyv - Lvi\n1: A Aus H\nEG A Cai H", "PO")
    assert [line.number for line in back.errors] == [3, 4, 5]
    assert list(game.submissions) == ["PO"]
    game = Game.from_json(game.to_json())
    game.judge()
    assert game.votes() == [] and "Kyv" in game.position.units


def test_a_vote_is_never_credited_to_the_wrong_power():
    back = Game.new().check("Poland:\nA War H\n\nhere's mine\nA Kyv - Lvi\n2: A Aus H")
    assert back.orders == ["A War H"] and "whose vote" in str(back)
    assert "whose vote" in str(Game.new().check("Poland:\nA War H\n\nHi, this is Ukraine\n2: A Aus H"))
    assert "whose order" in str(Game.new().check("A War H"))


@pytest.mark.parametrize(
    "heading", ["Autumn 1992", "Poland: Spring 1993 orders", "F1992M", "Autumn 1992 retreats", "Winter 1993"]
)
def test_a_heading_for_another_phase_is_questioned(heading):
    back = Game.new().check(f"{heading}\nA War - Poz\nSpring 1992\nA Gda H", "PO")
    assert back.orders == ["A Gda H"] and "the game is in Spring 1992" in str(back)


def test_messages_point_at_the_words_at_fault():
    said = str(Game.new().check("A War - Xyzzy\nA Gda - Mos\nA War - Ora\nA Warsow - Poz", "PO")).splitlines()
    for index, kind, words in ((1, "Unreadable", "Xyzzy"), (3, "Illegal", "Mos"), (5, "Ambiguous", "Ora")):
        assert kind in said[index]
        assert said[index + 1].rstrip() == " " * said[index].index(words) + "^" * len(words)
    assert "A War - Bra or A War - Pra" in said[5] and "read 'Warsow' as Warsaw" in "".join(said[7:])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_files_as_people_save_them(raspad, encoding, newline):
    # Windows-1252 has no zero-width space. For UTF-16 with no mark, see test_textfile.py.
    hidden = "\u200b" if encoding in ("utf-8", "utf-8-sig", "utf-16") else ""
    text = f"Poland:\nA\u00a0War \u2013 P{hidden}ra\nA Gda \u2014 Poz\n"
    Path("o.txt").write_bytes(text.replace("\n", newline).encode(encoding))
    raspad("new g.json")
    said = raspad("check g.json o.txt")
    assert "line 2  A War - Pra" in said and "line 3  A Gda - Poz" in said


def test_limits(raspad):
    game = Game.new()
    assert len(game.submit("A War H\n" * 5000, "PO").lines) == 5000
    for text in ("A War H\n" * 5001, "x" * 1_100_000, "é" * 600_000):
        with pytest.raises(TooLargeError):
            game.submit(text, "PO")
    assert "at most 10,000 characters" in str(game.check("A War H; " * 2000, "PO"))
    raspad("new g.json")
    Path("o.docx").write_bytes(b"PK\x03\x04" + bytes(range(256)))
    assert "save it as plain text" in raspad("submit g.json o.docx", 1)
    assert "limit of 1 MB" in raspad("submit g.json -", 1, "x" * 1_100_000)


def games(variant):
    """A game in each kind of phase."""
    found = {}
    for seed in range(9):
        game, rng = crowded_game(seed, variant), random.Random(seed)
        while len(game.history) < 5 and not game.outcome:
            texts = submissions(game, rng)
            found.setdefault(game.phase[-1], (game.copy(), texts))
            for power, text in texts.items():
                game.submit(text, power)
            game.judge()
        if len(found) == 3:
            return list(found.values())
    raise AssertionError(found)


GAMES = [*games("dissolution"), *games("classic"), *games("dissolution-1")]
WORDS = sorted(
    vocabulary.KEYWORDS | {"War", "Pra", "Spa/nc", "Poland", "N1q", "U0z", "2", "(", ")", "\n", "Tab", "S1992M"}
)


@pytest.mark.slow
@settings(max_examples=600)
@given(st.sampled_from(GAMES), st.text() | st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join), st.booleans())
def test_no_text_raises(state, text, seated):
    game = state[0].copy()
    back = game.submit(text, game.variant.players[5] if seated else None)
    assert str(back) and json.dumps(back.to_dict())
    assert str(game.judge())


@pytest.mark.slow
@settings(max_examples=300)
@given(st.sampled_from(GAMES), st.randoms(use_true_random=False), st.booleans())
def test_no_mangled_order_raises(state, rng, seated):
    game = state[0].copy()
    power, text = rng.choice(sorted(state[1].items()))
    words = text.replace("\n", " \n ").split(" ")
    for _ in range(4):
        words[rng.randrange(len(words))] = rng.choice([rng.choice(WORDS), rng.choice(words), rng.choice(words)[::-1]])
    text = " ".join(words)
    assert str(game.submit(text, power) if seated else game.submit(f"{power}:\n{text}"))
    assert Game.from_json(game.to_json()).judge().to_dict() == game.judge().to_dict()


@pytest.mark.parametrize(("game", "texts"), GAMES, ids=lambda value: getattr(value, "phase", ""))
def test_what_the_judge_writes_reads_back_the_same_by_either_reader(game, texts):
    checked = 0
    for power, text in texts.items():
        back = game.check(text, power)
        for line in (line for line in back.lines if line.order and not line.fault):
            for written in (back.written(line), f"* {back.written(line)}."):
                (again,) = game.check(written, power).lines
                assert (again.order, again.points, again.fault, again.notes) == (line.order, line.points, None, ())
                checked += 1
    assert checked or game.phase[-1] == "A"
