import re

import click
import pytest

from raspad import Game, RaspadError
from raspad.cli import raspad as group
from raspad.report.layout import MESSAGE_BREAK, Document, Section, as_text, discord_messages
from tests.support.files import SAMPLES

SAMPLE = SAMPLES / "game-v1.json"
WINTER = {"phase": "W1992A", "centers": {"PO": ["Gda", "War", "Pra", "Bul"], "UK": ["Kyv"]}}
MOVES = "E N1q - N2n\nE U2m - U3g\nE I1s - I2k\nE B1r - B2m"


@pytest.mark.parametrize(
    ("position", "power", "text", "words"),
    [
        ({}, "PO", "A War H", "no order for A Gda"),
        ({}, "PO", "A War H\nA War - Poz", "'A War - Poz' stands"),
        ({}, "PO", "A War - Pra\nA Gda S War - Poz", "matches none of your orders"),
        ({}, "PO", "A War - Poz\n1: A Aus S War - Pra", "matches none of your orders"),
        ({}, "EG", "A Cai - Khm", "such as A Cai - Asw - Khm"),
        ({}, "EG", "A Cai - Sue\nW Asw C Cai - Sue", "goes overland; to convoy it, write A Cai - Asw - Sue"),
        ({}, "EG", "A Cai - Asw - Khm", "fails unless you also order 'W Asw C A Cai - Khm'"),
        ({}, "EG", "A Cai - Asw - Mum - Guj", "needs 'W Mum C A Cai - Guj' to win its vote"),
        ({}, "EG", "A Cai - Asw - Kra - Sev", "must fail, since W Kra may not carry it: Prejudice"),
        ({**WINTER, "units": {}}, "PO", "Build A Bul", "borders neither a home centre nor one you built in"),
        (
            {"phase": "S1992R", "units": {}, "dislodged": {"PO": {"A War": ["Lvi"]}}},
            "PO",
            "A War R Hun",
            "add border War Hun",
        ),
        ({}, "PO", "1: A Aus H", "1 of your 2 DP unspent"),
        ({}, "PO", "3: A Aus H", "counts for only 2: you have only 2 DP"),
        ({}, "PO", "2: W Ram H", "your Favor with NATO caps you at 1"),
        ({}, "PO", "A War - Pra\n1: A Bra H", "Deception"),
        ({}, "PO", "1: A Bra - Pra", "Cohesion"),
        (
            {"units": {"PO": ["A Blr"], "UK": ["A Kyv"], "RU": ["A Mos"]}},
            "PO",
            "1: A Mos S Blr - Kyv",
            "Favor 1 with Russia, and needs more than Ukraine's 2",
        ),
        (
            {},
            "SA",
            "A Riy - Irq",
            "if this attack succeeds, NATO and the US kick your embassies, unless W Inc or F Kuw supports it",
        ),
        ({}, "UK", "A Khk - Mos", "disable A Mos, Russia kicks your embassy"),
        ({}, "PA", "A Kch - Guj", "it is destroyed, since you have no Favor with India"),
        ({"phase": "S1992R", "dislodged": {"PO": {"A War": ["Lvi"]}}}, "PO", "All hold", "A War, which will disband"),
        ({**WINTER, "kicked": {"PO": ["N"]}}, "PO", MOVES, "must hold: it was kicked this year"),
        (
            {**WINTER, "kicked": {"PO": ["R"]}},
            "PO",
            MOVES,
            "'E I1s - I2k' is void: at most 2 embassies may move, since",
        ),
        ({**WINTER, "units": {}}, "PO", "Build A Bul", "borders neither a home centre nor one you built in"),
        ({**WINTER, "units": {}}, "PO", "Build A Pra", "2 builds unused"),
        (WINTER, "UK", "E N1t H", "if you name none, F Sev goes"),
    ],
)
def test_a_warning(position, power, text, words):
    assert words in str(Game.new(position=position).check(text, power))


@pytest.mark.parametrize(("embassy", "favor_left"), [("R2m", 1), ("R1s", 0)])
@pytest.mark.parametrize(
    ("units", "text"),
    [
        ({"UK": ["A Niz"], "RU": ["A Mos"]}, "A Niz - Mos"),
        ({"UK": ["A Khk", "A Kyv"], "PO": ["A Mos"]}, "A Khk - Mos\nA Kyv S A Khk - Mos"),
    ],
    ids=["from its soil", "without permission"],
)
def test_destruction_is_foretold_only_if_the_kick_leaves_no_favor(units, text, embassy, favor_left):
    """Row 1 of Russia's slice has room, so one kick from Favor 2 stops there."""
    position = Game.new().position.to_dict()
    position["units"] = units
    position["embassies"]["UK"] = ["N1t", "U1u", "I1t", "B1s", embassy]
    game = Game.new(position=position)
    said = " ".join(game.submit(text, "UK").warnings["UK"])
    while game.phase != "F1992M":
        game.judge()
    assert "Russia kicks your embassy" in said
    assert game.situation.favor("UK", "R") == favor_left
    destroyed = len(game.situation.forces("UK")) < len(units["UK"])
    assert ("would be destroyed" in said) == destroyed == (favor_left == 0)


def test_sound_orders_get_no_warning():
    assert Game.new().check("A War - Poz\nA Gda S War - Poz\n2: A Aus H", "PO").warnings == {"PO": []}


def test_advice_never_depends_on_another_players_secrets():
    seen = set()
    for rival in ("All hold", "2: A Aus - Hun", "2: A Aus - Hun\n1: A Bra - Hun\n1: A Bra - Lvi"):
        game = Game.new()
        game.submit(rival, "IR")
        game.submit("1: A Aus - Svn" if rival == "All hold" else "All hold", "UK")
        game.submit("2: A Aus - Hun" if rival == "All hold" else "All hold", "EG")
        back = game.submit("A War - Poz\n1: A Aus H", "PO")
        game.judge()
        seen.add((str(back), str(game.briefing("PO")), str(game.briefing("PO").to_dict())))
    assert len(seen) == 1


def test_a_briefing(raspad):
    said = raspad(f"show {SAMPLE} --power Ukraine --phase W1992A")
    assert "NATO 1, US Navy 1, Israel 1, India 1, Russia 1" in said
    assert "R1s  must hold: it was kicked this year" in said and "up to 2 may move" in said
    assert re.search(r"1: A Mos S A Lvi - Blr +The unit took this order", said)
    assert "A Aus - Bra" not in said


@pytest.mark.slow
def test_every_order_sheet_can_be_sent_back_as_it_is(raspad):
    raspad("demo out")
    whole = Game.load("out/game.json")
    for step in whole.history:
        game = Game(step.variant, step.position)
        for power in game.awaited:
            back = game.submit(game.briefing(power).sheet(), power)
            assert not [line for line in back.lines if line.fault], back
        assert game.awaited == []


def test_discord_messages_fit_and_lose_nothing(raspad):
    report = Game.load(SAMPLE).report("S1992M")
    messages = raspad(f"report {SAMPLE} --phase S1992M --format markdown").split(MESSAGE_BREAK)
    assert len(messages) > 1
    assert all(len(message) <= 2000 and message.count("```") % 2 == 0 for message in messages)
    assert all(row["why"] in "".join(messages) for row in report.data["kicks"])
    long = discord_messages(
        Document("T", [Section("S", [(f"row {n} " + "x" * 90,) for n in range(100)] + [("y " * 3000,)])])
    )
    assert max(map(len, long)) <= 2000 and "row 99" in "".join(long) and "".join(long).count("y") == 3000


def test_users_text_stays_text():
    nasty = "``` @everyone [/code][url=x] \x1b[2J"
    document = Document(nasty, [Section(nasty, [(nasty, nasty)])])
    (message,) = discord_messages(document)
    assert message.count("```") == 2 and "@everyone" not in message
    assert "\x1b" not in as_text(document)
    game = Game.new()
    game.submit("A War - Mos [/code] @everyone", "PO")
    game.submit("A Kyv - Del (secret plan)", "UK")
    report = game.judge()
    assert "secret plan" not in str(report)
    assert report.render("bbcode").count("[code]") == report.render("bbcode").count("[/code]")


def test_an_unknown_format_is_refused():
    with pytest.raises(RaspadError, match="text, markdown or bbcode"):
        Game.new().judge().render("html")


def test_colour_only_on_a_terminal(raspad, monkeypatch):
    assert "\x1b" not in raspad(f"report {SAMPLE}")
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[32mMoved" in raspad(f"report {SAMPLE}")


def commands(parent, prefix=""):
    for name, command in parent.commands.items():
        yield prefix + name
        if isinstance(command, click.Group):
            yield from commands(command, f"{name} ")


@pytest.mark.parametrize("name", list(commands(group)))
def test_every_help_has_an_example(raspad, name):
    assert f"Example:\n    raspad {name}" in raspad(f"{name} --help")
