"""`raspad submit` drops nothing unasked, reads saved mail, and has its questions answered."""

import random
from email.message import EmailMessage
from pathlib import Path

import pytest

from raspad import Game
from raspad.cli.post import answer, submit
from raspad.game.orders.filing import Mode
from raspad.game.present import file_text

FULL = ["A War - Lvi", "A Gda - Poz", "1: A Aus H"]


def poland():
    return Game.load("g.json").on_file("PO").orders


@pytest.fixture
def send(raspad):
    """Poland and Ukraine have orders on file."""
    game = Game.new()
    game.set_roster({"PO": ("Sam", ["sam@example.org"]), "UK": ("Ola", ["ola@example.org"])})
    game.submit(FULL, "PO"), game.submit("A Kyv - Lvi", "UK")
    game.save("g.json")
    return lambda text, options="--power PO", status=0: raspad(f"submit g.json - {options}", status, stdin=text)


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("1: A Hun H", [*FULL, "1: A Hun H"]),
        ("2: A Aus - Svn", [*FULL[:2], "2: A Aus - Svn"]),
        ("A War H\nA Gda H\n1: A Aus H", ["A War H", "A Gda H", FULL[2]]),
        ("Winter:\nBuild A War", FULL),
    ],
)
def test_a_text_whose_effect_is_plain_needs_no_flag(send, text, orders):
    send(text)
    assert poland() == orders


@pytest.mark.parametrize("text", ["A Gda H", "A War H\nA Gda H", "All hold", "9: A Hun H", "A War - Lvi\n1: A Hun H"])
def test_a_text_that_might_drop_something_is_refused_until_told(send, text):
    refusal = send(text, status=1)
    assert "--amend" in refusal and "--replace" in refusal and poland() == FULL
    assert "Withdrawn: 1: A Aus H" in send(text, "--power PO --replace")
    assert FULL[2] not in poland()


def test_a_text_for_several_powers_changes_none_that_has_orders(send):
    text = "Egypt:\nA Cai H\nUkraine:\nAll hold"
    assert "changed nothing for Ukraine" in send(text, "", 1)
    assert Game.load("g.json").submissions["UK"] == "A Kyv - Lvi" and Game.load("g.json").submissions["EG"] == "A Cai H"
    send(text, "--replace"), send(text, "")
    assert Game.load("g.json").submissions["UK"] == "All hold"


def test_one_more_build_joins_the_one_sent_ahead(raspad):
    game = Game.new(position={"phase": "F1992M", "units": {"PO": [], "UK": ["A Kyv"]}})
    game.submit("Winter:\nBuild A War", "PO"), game.judge(), game.save("g.json")
    assert game.check("Build F Gda", "PO").dropped == {"PO": ["Build A War"]}
    assert "Build A War" in game.check(game.briefing("PO").sheet(), "PO").orders
    raspad("submit g.json - --power PO", stdin="Build F Gda")
    assert sorted(poland()) == ["Build A War", "Build F Gda"]


def test_no_run_of_plain_texts_drops_an_order():
    chance = random.Random(1)
    pool = [*FULL, "A War H", "A Gda H", "2: A Hun H", "1: A Aus - Svn", "Gda - Xyzzy", "Build A War"]
    for _ in range(30):
        game = Game.new()
        for _ in range(5):
            before = {line.order.at for line in game.on_file("PO").lines if line.order and not line.ranked_for}
            file_text(game, "\n".join(chance.sample(pool, chance.randint(1, 4))), "PO", Mode.CAUTIOUS)
            assert before <= {line.order.at for line in game.on_file("PO").lines if line.order}


# Questions


@pytest.fixture
def asked(raspad):
    game = Game.new("classic")
    game.save("g.json")
    Path("france.txt").write_text("France:\nPar - Bur or Pic\nMar - Xyzzy\nBre H")
    return lambda: Game.load("g.json")


def test_a_question_stops_the_judging_until_it_is_answered_by_flags(raspad, asked):
    printed = raspad("submit g.json france.txt", 1)
    assert "To send to France alone" in printed and "raspad answer g.json" in printed
    assert "Mar - Xyzzy" in raspad("judge g.json --bots", 1)
    raspad("judge g.json --force --dry-run")
    for wrong in ("--pick 1z", "--pick b", "--skip 3", "--skip 1 --pick 1a"):
        raspad(f"answer g.json {wrong}", 1)
    assert "No question is open" in raspad("answer g.json --skip 1 --skip 2")
    assert asked().on_file("France").orders == ["F Bre H"]
    raspad("judge g.json --bots")


def test_the_gm_is_asked_only_on_a_terminal(raspad, asked, monkeypatch):
    assert "Answer (" not in raspad("submit g.json france.txt", 1, stdin="skip\nskip\n")
    for module in (answer, submit):
        monkeypatch.setattr(module, "can_prompt", lambda: True)
    raspad("submit g.json france.txt", 1, stdin="skip\n\n")
    assert [question.text for question in asked().questions["France"]] == ["Mar - Xyzzy"]
    raspad("answer g.json", stdin="skip\n")
    assert not asked().questions


# Saved mail

NEW = ["A War H", "A Gda - Ols", "1: A Aus H"]
PLAIN = "A War H\nGdańsk - Ols\n1: A Aus H\n\nOn Fri, 1 Jan 2027, Sam <sam@example.org> wrote:\n> A War - Lvi\n"
HTML = (
    "<html><head><style>p {color: red}</style></head><body><div>A War&nbsp;H<br>Gda&#324;sk -\n<b>Ols</b></div>"
    "<p>1: A Aus H</p><blockquote><div>A War - Lvi</div></blockquote></body></html>"
)


def save_mail(plain=None, html=None, sender="Sam L <SAM@example.org>", cte=None, attached=None):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = sender, "Re: Spring 1991 results"
    if plain:
        mail.set_content(plain, cte=cte)
    if html:
        (mail.add_alternative if plain else mail.set_content)(html, subtype="html", cte=cte)
    if attached:
        mail.add_attachment(attached, filename="orders.txt")
        mail.add_attachment(b"\x89PNG", maintype="image", subtype="png", filename="map.png")
    Path("m.eml").write_bytes(mail.as_bytes().replace(b"\n", b"\r\n"))


@pytest.mark.parametrize("cte", ["8bit", "quoted-printable", "base64"])
@pytest.mark.parametrize("parts", [(PLAIN, None), (None, HTML), (PLAIN, HTML)])
def test_a_saved_mail_is_filed_for_its_sender(send, raspad, parts, cte):
    save_mail(*parts, cte=cte)
    raspad("check g.json m.eml")
    assert poland() == FULL
    raspad("submit g.json m.eml")
    assert poland() == NEW


def test_attached_text_is_read_and_other_attachments_are_named(send, raspad):
    save_mail("Hi", attached="\n".join(NEW))
    assert "map.png" in raspad("submit g.json m.eml")
    assert poland() == NEW


def test_a_flowed_mail_has_its_wrapped_lines_joined(send, raspad):
    head = "From: sam@example.org\nContent-Type: text/plain; format=flowed; delsp=yes\n\n"
    Path("m.eml").write_text(f"{head}A War H\nA Gda - Olsz \ntyn\n1: A Aus H\n")
    raspad("submit g.json m.eml")
    assert poland() == NEW


def test_a_player_of_two_powers_mails_both_under_their_headings(raspad):
    game = Game.new()
    game.set_roster(dict.fromkeys(("PO", "EG"), ("Sam", ["sam@example.org"])))
    game.save("g.json")
    save_mail("Poland:\nA War H\nUkraine:\nA Kyv H")
    assert "--power" in raspad("submit g.json m.eml", 1)
    save_mail("Poland:\nA War H\nEgypt:\nA Cai H")
    raspad("submit g.json m.eml")
    assert Game.load("g.json").submissions == {"PO": "A War H", "EG": "A Cai H"}


def test_a_mail_orders_only_its_senders_power(send, raspad):
    save_mail("Poland:\nAll hold", sender="ola@example.org")
    raspad("submit g.json m.eml --replace", 1)
    save_mail("Poland:\nAll hold", sender="who@example.org")
    assert "not in the roster" in raspad("submit g.json m.eml --replace", 1)
    assert poland() == FULL


@pytest.mark.parametrize(
    ("content", "cause"),
    [("A War H", "no From line"), ("From: sam@example.org\nContent-Type: text/plain; charset=x-no\n\nA War H", "x-no")],
)
def test_a_mail_that_cannot_be_read_says_why(send, raspad, content, cause):
    Path("m.eml").write_text(content)
    assert cause in raspad("submit g.json m.eml", 1)


# Texts worded as changes


def test_a_text_worded_as_a_change_amends_without_a_flag(send):
    changed = [FULL[0], "A Gda H", FULL[2]]
    assert Game.load("g.json").check("change Gda to hold", "PO").orders == changed
    send("change Gda to hold")
    assert poland() == changed


@pytest.mark.parametrize("amend", [False, True])
def test_one_disband_instead_of_another(amend):
    units, centers = {"Austria": ["A Ser", "A Gal", "A Vie", "A Bud"]}, {"Austria": ["Vie", "Bud"]}
    game = Game.new("classic", {"phase": "W1901A", "units": units, "centers": centers})
    game.submit("Disband A Gal\nDisband A Bud", "Austria")
    back = game.submit("Disband A Ser instead of A Gal", "Austria", amend=amend)
    assert back.ok and sorted(back.orders) == ["Disband A Bud", "Disband A Ser"]


def test_a_reading_is_picked_by_its_letter(raspad, asked):
    assert "b) A Par - Pic" in raspad("submit g.json france.txt", 1)
    raspad("answer g.json --power France --pick 1b --skip 2")
    assert sorted(asked().on_file("France").orders) == ["A Par - Pic", "F Bre H"]


def test_yes_takes_the_lines_as_written(send):
    send("A War H\nA Gda H zorp\n1: A Aus H", "--power PO --replace --yes")
    assert sorted(poland()) == ["1: A Aus H", "A Gda H", "A War H"]
