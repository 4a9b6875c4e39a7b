from pathlib import Path

import pytest

from raspad import Game
from raspad.model.roster import Player

ANNA = Player("Anna Müller", ("@anna", "anna@example.org"))
BOB = Player("Bob")


@pytest.fixture
def roster(raspad):
    """Gives a file to `raspad roster`, and returns what it printed."""
    raspad("new g.json")

    def run(text, options="", status=0, encoding="utf-8"):
        Path("players.csv").write_bytes(text.encode(encoding))
        return raspad(f"roster g.json players.csv {options}", status)

    return run


def saved():
    return Game.load("g.json").roster


@pytest.mark.parametrize(
    "text",
    [
        "PO,Anna Müller,@anna,anna@example.org\nSA,Bob",
        "# ours\n\npoland , Anna  Müller , @anna anna@example.org\r\nSaudi Arabia, Bob,,\nUK,\n",
        "PO, Anna Müller, @anna; anna@example.org\nSA, Bob",
        "PO\tAnna Müller\t@anna, anna@example.org\nSA\tBob\t",
        "Poland (PO), Anna Müller (@anna) <anna@example.org>\nSA, Bob",
        'Power;Name;Handles\nPO;"Anna Müller";"@anna\nanna@example.org"\n;;\nSA;Bob;',
        "Player list\n\nPlayer,Discord name,E-mail,Notes,Country\nAnna Müller,@anna,anna@example.org,new,PO\nBob,,,,SA",
        "sep=;\n;PO;;Anna Müller;@anna;anna@example.org\n;SA;;Bob",
        "```\nPO, Anna Müller, @anna, anna@example.org\nSA, Bob\n```",
        ",Power,Name,Handle,Email\n,PO,Anna Müller,@anna,anna@example.org\n,SA,Bob,,",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_roster_is_read_however_it_was_typed_or_saved(roster, text, encoding):
    roster(text, encoding=encoding)
    assert saved() == {"PO": ANNA, "SA": BOB}


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("PO, Anna\nPolnd, Bob", "", "line 2: 'Polnd' is not a player"),
        ("NATO, Anna", "", "'NATO' is not a player"),
        ("PO, Anna, @Wolf\nUK, Bob, wolf", "", "Anna and Bob both go by 'wolf'"),
        ("PO, Anna\nUK, Bob, @anna", "", "Anna and Bob both go by '@anna'"),
        ("PO, Anna\nPoland, Bob", "", "PO is given to both Anna and Bob"),
        ("UK, Bob\n, Anna", "", "Anna has no power"),
        ("UK, Bob\nPO, , @anna", "", "name is missing"),
        ('PO, "Anna\nUK, Bob', "", "quotation mark left open"),
        ("PO, Anna, Ukraine", "", "'Ukraine' is a power, not a name"),
        ("PO\nUK", "", "no names"),
        ("\n", "", "names nobody"),
        ("PO, " + "a" * 255, "", "at most 254"),
        ("PO, Anna\n" * 12_000, "", "at most 100,000"),
        ("PO, UK, Anna", "--deal", "'UK' is a power, not a name"),
        ("UK, Bo\nUK, PO > UK", "--deal", "'PO > UK' is a power, not a name"),
        ("PO > Ukrane, Anna", "--deal", "'Ukrane' is not a player"),
        ("Anna\nanna", "--deal", "listed twice"),
        ("Anna", "--deal --pin PO=Bob", "'Bob' is pinned, but is not in the list"),
        ("Anna", "--deal --pin PO=Anna --pin UK=Anna", "pinned twice"),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_roster_is_refused_and_the_old_one_kept(roster, text, options, message):
    roster("SA, Bob")
    assert message in roster(text, options, status=1)
    assert saved() == {"SA": BOB}


def test_a_player_may_go_by_the_name_of_their_power(roster):
    roster("PO, Anna, Poland")
    assert saved() == {"PO": Player("Anna", ("Poland",))}


def test_one_seat_changes_and_the_rest_stay(roster, raspad):
    roster("PO, Anna, @anna\nUK, Anna, @anna\nSA, Bob\nRO, Cy")
    raspad("roster g.json --set 'Ukraine, Di, @di' --remove RO")
    assert saved() == {"PO": Player("Anna", ("@anna",)), "UK": Player("Di", ("@di",)), "SA": BOB}
    assert "both go by" in raspad("roster g.json --set 'RO, Cy, @di'", status=1)
    lines = [line.split() for line in raspad("roster g.json").splitlines()]
    assert ["Ukraine", "Di", "@di"] in lines and ["Romania", "(open)"] in lines
    assert raspad("standings g.json --format csv").count(",Di\r\n") == 1


@pytest.mark.parametrize(
    "text",
    [
        "YU > Saudi Arabia, Bob\nPO UK, Anna, @anna\n?, Cy",
        "Time,Name,1st choice,2nd choice,Handle\n9:00,Bob,YU,SA,\n9:05,Anna,PO,UK,@anna\n9:10,Cy,,,",
    ],
)
def test_powers_are_dealt_by_wishes_and_pins(roster, text):
    printed = roster(text, "--deal --pin YU=cy")
    assert saved() == {"PO": Player("Anna", ("@anna",)), "SA": BOB, "YU": Player("Cy")}
    lines = [" ".join(line.split()) for line in printed.splitlines()]
    assert {"Poland Anna choice 1", "Saudi Arabia Bob choice 2", "Yugoslavia Cy pinned"} <= set(lines)
    assert "@anna" not in printed


def test_a_list_of_names_is_dealt_at_random_and_the_printed_seed_repeats_it(roster):
    people = "Anna, @anna\nBob\nCy\nDi"
    printed = roster(people, "--deal")
    seed = printed.split("--seed ")[1].split()[0]
    assert roster(people, f"--deal --seed {seed}") == printed
    assert sorted(player.name for player in saved().values()) == ["Anna", "Bob", "Cy", "Di"]
    tables = {roster(people, f"--deal --seed {seed}").split("--seed")[0] for seed in (1, 2)}
    assert len(tables) == 2


@pytest.mark.parametrize(("toss", "italian"), [(0, "Anna"), (1, "Bob")])
def test_a_seat_holds_its_whole_side_and_the_toss_stays_hidden(roster, raspad, toss, italian):
    Game.new("classic", rules={"players": 2, "toss": toss}).save("g.json", overwrite=True)
    assert "Italy" not in roster("France, Anna\n?, Bob", "--deal")
    assert sorted(power for power, player in saved().items() if player == BOB) == ["Austria", "Germany", "Turkey"]
    assert "Italy" not in saved()
    assert "nobody plays Italy in this game yet" in raspad("roster g.json --set 'Italy, Anna'", status=1)
    raspad("judge g.json --force")
    raspad("judge g.json --force")
    (line,) = [line for line in raspad("roster g.json").splitlines() if "Italy" in line]
    assert line.split()[-1] == italian


def test_a_list_may_start_each_line_with_the_name(raspad):
    raspad("new g.json")
    raspad("roster g.json - --deal --seed 1", stdin="Anna, @anna, UK > PO\nBo, Egypt, bo@example.org\n")
    assert Game.load("g.json").roster == {"UK": ("Anna", ("@anna",)), "EG": ("Bo", ("bo@example.org",))}
