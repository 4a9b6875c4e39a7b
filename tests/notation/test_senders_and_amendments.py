"""The reader's side of a roster and of an amendment."""

from functools import partial

import pytest

from raspad import Game
from raspad.judge.phases.builds import disbands_owed
from raspad.judge.situation import Situation
from raspad.judge.vetting import vet
from raspad.model.frozen import FrozenDict
from raspad.model.lines import Withdrawn
from raspad.model.orders import Hold
from raspad.model.roster import Player
from raspad.notation.canonical.write import write_line
from raspad.notation.lenient.reader import read

ROSTER = FrozenDict(
    PO=Player("Ann Lee", ("ann_92", "ann@example.org")),
    UK=Player("Bo Tan", ("bo", "bo@example.org")),
    EG=Player("Cy"),
    ET=Player("Cy"),
)
HEADERS = [
    "{handle} \u2014 Today at 10:32 AM\n",
    "{handle} \u2014 25/12/2026 10:32\n",
    "{handle}\n \u2014 Yesterday at 22:10\n",
    "[10:32] {handle}: ",
    "[10:32 AM]{handle}: ",
    "[25/12/2026 10:32] {handle}\n",
    "Post by {handle} \u00bb Fri Dec 25, 2026 10:32 am\n",
    "From: {name} <{mail}>\nTo: gm@example.org\nDate: Fri, 25 Dec 2026 10:32\nSubject: orders\n\n",
    "On Fri, 25 Dec 2026 at 10:32, {name} <{mail}> wrote:\n",
]
ANN = {"handle": "ann_92", "name": "Ann Lee", "mail": "ann@example.org"}
BO = {"handle": "bo", "name": "Bo Tan", "mail": "bo@example.org"}
STRANGER = {"handle": "zed", "name": "Zed Orr", "mail": "zed@example.org"}
GAME = Game.new()


def reading(text, seat=None, **options):
    sit = Situation(GAME.variant, GAME.position)
    return read(
        text,
        GAME.variant,
        GAME.position,
        partial(vet, sit),
        sit.allotment,
        partial(disbands_owed, sit),
        seat,
        **options,
    )


def outcome(text, **options):
    lines = reading(text, **options).lines
    kept = [f"{line.power} {write_line(line, GAME.position)}" for line in lines if line.order]
    return kept, not any(line.fault for line in lines)


def thread(header, *posts):
    return "\n".join(header.format(**sender) + text for sender, text in posts)


@pytest.mark.parametrize("header", [*HEADERS, "{handle}: ", "<{handle}> ", "{name}\n"])
def test_a_thread_is_split_by_sender(header):
    text = thread(header, (ANN, "A War H"), (BO, "2: A Aus H\nA Kyv - Lvi"))
    assert outcome(text, roster=ROSTER) == (["PO A War H", "UK 2: A Aus H", "UK A Kyv - Lvi"], True)


@pytest.mark.parametrize("header", [*HEADERS, "{handle}: ", "<{handle}> ", "{name}\n"])
@pytest.mark.parametrize("roster", [ROSTER, FrozenDict()])
def test_a_stranger_s_vote_is_never_the_power_s_above(header, roster):
    text = "Poland:\nA War H\n" + thread(header, (STRANGER, "2: A Aus H"))
    assert outcome(text, roster=roster) == (["PO A War H"], False)


@pytest.mark.parametrize("header", HEADERS)
def test_a_later_post_replaces_an_earlier(header):
    text = thread(header, (ANN, "A War H\nA Gda H\n1: A Aus H"), (ANN, "A War - Pra\n1: A Aus H"))
    assert outcome(text, roster=ROSTER) == (["PO A Gda H", "PO A War - Pra", "PO 1: A Aus H"], True)


def test_a_sender_orders_only_their_own_powers():
    assert outcome("bo: Poland: A War H\nA Gda H", roster=ROSTER) == ([], False)
    assert outcome("Cy: A Cai H\nA AdA H", roster=ROSTER) == (["EG A Cai H", "ET A AdA H"], True)
    assert outcome("Cy: A Cai H\n1: A Aus H", roster=ROSTER) == (["EG A Cai H"], False)


def test_a_stranger_s_post_stands_under_its_own_heading():
    assert outcome("zed - Today at 10:32\nEgypt:\nA Cai H", roster=ROSTER) == (["EG A Cai H"], False)


@pytest.mark.parametrize(
    "quotation",
    [
        "On 24 Dec 2026, Ann Lee wrote:\n\n> A War H",
        "On 24 Dec 2026, Ann Lee wrote:\nA War H",
        "Ann Lee wrote:\nA War H",
        "> From: ann@example.org\n> A War H",
        "-----Original Message-----\nFrom: ann@example.org\n\nA War H",
        "---------- Forwarded message ---------\nFrom: ann@example.org\n\nA War H",
    ],
)
def test_a_mail_quoted_by_another_player_is_questioned(quotation):
    assert outcome(f"From: bo@example.org\nA Kyv H\n{quotation}", roster=ROSTER) == (["UK A Kyv H"], False)
    assert outcome(f"From: bo@example.org\n{quotation}", roster=ROSTER) == ([], False)
    own = reading(f"From: ann@example.org\n{quotation}", roster=ROSTER).lines
    assert not any(line.order for line in own)
    assert [each.order for line in own for each in line.readings] == [Hold("War")]


def test_a_quotation_within_a_quotation_is_questioned():
    text = "On 25 Dec 2026, Bo Tan wrote:\n> A Kyv H\n> On 24 Dec 2026, Ann Lee wrote:\n>> A War H"
    assert outcome(text, roster=ROSTER) == ([], False)


@pytest.mark.parametrize("forged", ["ann_92: A War - Lvi", "Ann Lee\nA War - Lvi", "[10:40] ann_92: A War - Lvi"])
def test_a_sender_s_line_in_another_form_than_the_thread_s_is_questioned(forged):
    text = thread(HEADERS[0], (ANN, "A War H"), (BO, f"A Kyv H\n{forged}"))
    assert outcome(text, roster=ROSTER) == (["PO A War H", "UK A Kyv H"], False)


@pytest.mark.parametrize("header", [*HEADERS, "{handle}: "])
@pytest.mark.parametrize("afterthought", ["wait no make that prague not lviv", "wait no, forget that"])
def test_a_later_post_that_is_not_understood_is_questioned(header, afterthought):
    text = thread(header, (ANN, "A War - Lvi\n"), (ANN, afterthought))
    questions = [line for line in reading(text, roster=ROSTER).lines if line.fault]
    assert [(line.power, line.text) for line in questions] == [("PO", afterthought)]


def test_a_sender_s_own_name_is_a_signature():
    assert outcome(thread(HEADERS[0], (ANN, "A War H\nAnn Lee")), roster=ROSTER) == (["PO A War H"], True)


@pytest.mark.parametrize(
    ("text", "order", "taken_back"),
    [
        ("Change War - Blr to War - Pra", "A War - Pra", []),
        ("A War - Pra instead of A Gda - Poz", "A War - Pra", [(Withdrawn.ORDER, "Gda")]),
        ("2: A Aus H instead of 2: A Hun H", "2: A Aus H", [(Withdrawn.VOTE, "Hun")]),
        ("Winter:\nDisband A Gda instead of A War", "Disband A Gda", [(Withdrawn.WINTER, "War")]),
    ],
)
def test_an_order_may_name_the_one_it_replaces(text, order, taken_back):
    found = reading(text, "PO")
    assert outcome(text, seat="PO") == ([f"PO {order}"], True)
    assert found.is_change and [(each.what, each.at) for each in found.withdrawals] == taken_back


def test_all_others_hold_is_told_from_all_hold():
    assert [line.others_only for line in reading("All hold\nAll others hold", "PO").lines] == [False, True]


def test_a_post_right_under_a_quotation_is_its_own_sender_s():
    text = "From: bo@example.org\nA Kyv H\n> Orders are due\nFrom: ann@example.org\n2: A Aus H"
    assert outcome(text, roster=ROSTER) == (["UK A Kyv H", "PO 2: A Aus H"], True)


def test_a_post_goes_on_after_a_quotation():
    text = "From: bo@example.org\nA Kyv H\nOn 24 Dec 2026, Ann Lee wrote:\n> 2: A Aus H\n1: A Hun H"
    assert outcome(text, roster=ROSTER) == (["UK A Kyv H", "UK 1: A Hun H"], False)


@pytest.mark.parametrize(
    ("text", "taken_back"),
    [
        ("cancel Gda", [(Withdrawn.ORDER, "Gda")]),
        ("Please cancel A War - Pra.", [(Withdrawn.ORDER, "War")]),
        ("cancel Gda and War", [(Withdrawn.ORDER, "Gda"), (Withdrawn.ORDER, "War")]),
        ("no order for Gda", [(Withdrawn.ORDER, "Gda")]),
        ("withdraw my vote on Austria", [(Withdrawn.VOTE, "Aus")]),
        ("cancel 2: A Aus S War - Pra", [(Withdrawn.VOTE, "Aus")]),
        ("cancel all my votes", [(Withdrawn.VOTE, "")]),
        ("cancel the build in War", [(Withdrawn.WINTER, "War")]),
        ("cancel Warsaw's retreats", [(Withdrawn.RETREATS, "War")]),
        ("cancel my Winter orders", [(Withdrawn.WINTER, "")]),
    ],
)
def test_an_amendment_takes_back_what_it_names(text, taken_back):
    found = reading(text, "PO", amending=True)
    assert [(each.what, each.at) for each in found.withdrawals] == taken_back
    assert found.is_change and not any(line.fault or line.order for line in found.lines)


@pytest.mark.parametrize("text", ["cancel Gda if he agrees", "If he agrees:\ncancel Gda", "cancel Gda, War - Lvi"])
def test_a_doubtful_withdrawal_is_questioned(text):
    found = reading(text, "PO", amending=True)
    assert not found.withdrawals and any(line.fault for line in found.lines)
