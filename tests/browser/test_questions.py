"""The reader's questions on the pages: each is answered with a tap."""

from playwright.sync_api import expect

from tests.support.browsing import link
from tests.support.ordering import at_the_desk, box, desk_link, on_file, order, rows, saved, status


def questions(person):
    return person.page.get_by_role("group", name="Question about")


def test_a_player_is_reminded_of_a_question_and_answers_it_with_a_tap(server, visit):
    game = server.create()
    poland = at_the_desk(visit(link(game, "PO")))
    order(poland, "A Gda - Ols", "Gda", "Ols")
    box(poland).fill("A Gda - Ols\nWar - Blr or Poz")
    expect(status(poland)).to_contain_text("1 question")
    poland.press("Ready")
    poland.sees("Not answered, so it counts for nothing: War - Blr or Poz")
    poland.press("Back to my orders")

    poland.page.goto(poland.page.url.split("/games/")[0])
    poland.touch(poland.page.get_by_text("1 question about your orders"))
    expect(questions(poland)).to_have_count(1)
    poland.shoot("question")
    poland.audit()
    poland.press("A War - Poz", exact=False)
    saved(poland)
    expect(questions(poland)).to_have_count(0)
    assert on_file(game, "PO") == ["A Gda - Ols", "A War - Poz"]


def test_the_gm_confirms_a_pasted_message_at_once(server, visit):
    game = server.create()
    gm = visit(desk_link(game, "GM"))
    gm.press("Poland")
    box(at_the_desk(gm)).fill("zorp blick\nWar - Blr?\nGda H")
    gm.button("Yes, these are my orders").scroll_into_view_if_needed()
    gm.shoot("questions to confirm")
    gm.audit()
    gm.press("Yes, these are my orders")
    saved(gm)
    assert on_file(game, "PO") == ["A War - Blr", "A Gda H"]


def test_the_sandbox_asks_before_it_judges(server, visit):
    game = server.create()
    poland = at_the_desk(visit(link(game, "PO").replace("#", "?panel=sandbox#")))
    box(poland).fill("War - Blr or Poz")
    poland.press("Judge")
    poland.sees("A question is still open")
    poland.press("Back to my orders")
    poland.press("A War - Blr", exact=False)
    expect(rows(poland)).to_have_text(["A War - Blr"])
    assert on_file(game, "PO") == []


def test_a_lesson_asks_too(visit):
    learner = visit("/learn/lessons")
    learner.touch(learner.page.get_by_role("link", name="Take a neutral centre"))
    box(at_the_desk(learner)).fill("Pes - Kab?")
    expect(questions(learner)).to_have_count(1)
    learner.press("See the question")
    expect(questions(learner)).to_be_in_viewport()
    learner.shoot("lesson question")
    learner.press("This is not an order")
    expect(box(learner)).to_have_value("# Pes - Kab?")
    expect(questions(learner)).to_have_count(0)
