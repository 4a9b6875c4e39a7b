from playwright.sync_api import expect

from tests.support.ordering import at_the_desk, box, order, rows


def passes(learner, onward):
    learner.press("Judge")
    learner.sees("Well played")
    learner.shoot("lesson passed " + learner.page.url.split("/")[-1].replace("?", " "))
    with learner.page.expect_navigation():
        learner.press(onward)


def test_a_newcomer_fails_is_told_why_takes_the_hint_and_passes(visit):
    learner = visit("/learn/lessons")
    learner.touch(learner.page.get_by_role("link", name="Take a neutral centre"))
    at_the_desk(learner)
    learner.shoot("lesson")
    learner.audit()
    order(learner, "A Pes - Kab", "Pes", "Kab")
    learner.press("Judge")
    expect(learner.page.locator(".reasons li").first).to_have_text("A Pes - Kab: Bounced 1v1 against A Kab")
    learner.shoot("lesson failed")
    learner.audit()
    learner.press("Try again")
    learner.page.reload()
    expect(rows(learner)).to_have_text(["A Pes - Kab"])
    learner.press("Hint")
    learner.press("Show an answer")
    learner.sees("1: A Taj S A Pes - Kab")
    learner.shoot("lesson hint")
    order(learner, "1: A Kan S A Pes - Kab", "Kan", "Pes", "Kab")
    passes(learner, "Next step")
    learner.sees("Step 2 of 2")
    expect(box(learner)).to_have_value("")
    learner.touch(learner.page.get_by_role("link", name="All lessons"))
    learner.sees("1 of 2 steps done")
    learner.shoot("lessons")
    learner.audit()
    learner.touch(learner.page.get_by_role("link", name="Take a neutral centre"))
    learner.sees("Step 2 of 2")


def test_a_lesson_can_be_typed_at_a_desk_and_a_missing_step_is_named(visit):
    learner = at_the_desk(visit("/learn/lessons/pairs?variant=dissolution-1", "desk"))
    box(learner).fill("Alma-Ata to Tashkent\nA Akt - Nuk\n1: A Taj S A Alm - Tsh")
    passes(learner, "Next lesson")
    assert "wings?variant=dissolution-1&step=1" in learner.page.url
    learner.page.goto(learner.page.url.replace("step=1", "step=9"))
    learner.sees("This lesson has no step 9")


def test_each_hint_can_be_followed_by_tapping(server, visit):
    learner = visit("/learn/lessons/votes?step=2")

    def play(onward, *orders):
        at_the_desk(learner)
        learner.shoot("lesson " + learner.page.url.split("/")[-1].replace("?", " "))
        for taps in orders:
            order(learner, *taps)
        passes(learner, onward)

    outvote = ("3: A Taj S A Pes - Kab", "Taj", "More points", "More points", "Pes", "Kab")
    play("Next lesson", ("A Pes - Kab", "Pes", "Kab"), outvote)
    support = ("1: A Taj S A Alm - Tsh", "Taj", "Alm", "Tsh")
    play("Next lesson", ("A Akt - Nuk", "Akt", "Nuk"), ("A Alm - Tsh", "Alm", "Tsh"), support)
    play("Next step", ("A Cai - Asw - Khm", "Cai", "Khm"))
    shortest = "Army in Cairo moves to Azerbaijan by way of Aswan, Krasnodar"
    carry = ("1: W Kra C A Cai - Aze", "Kra", "Convoy", "Cai", "Aze")
    play("Next lesson", ("A Cai - Asw - Kra - Aze", "Cai", "Aze", shortest), carry)
    play("Next step", ("1: A BSt - Blr", "BSt", "Move", "Blr"))
    play("Next lesson", ("W Asw - Red", "Asw", "Red"), ("F Sue S W Asw - Red", "Sue", "Support", "Asw", "Red"))
    attack = ("A Riy - Irq", "Riy", "Irq")
    play("Next step", attack, ("A Dmm S A Riy - Irq", "Dmm", "Support", "Riy", "Irq"))
    play("Next lesson", attack, ("1: W Inc S A Riy - Irq", "Inc", "Riy", "Irq"))
    play("Next step", ("E R2m - R3h", "R2m", "R3h"))
    play("Next lesson", ("A Kyv - Blr", "Kyv", "Blr"), ("1: A Mos S A Kyv - Blr", "Mos", "Kyv", "Blr"))
    play("Next step", ("Build A Bra", "Bra", "Build army"))
    play("Next step", ("A Hun - Cro", "Hun", "Cro"), ("1: W Avi S A Hun - Cro", "Avi", "Hun", "Cro"))
    play("Play a game", ("Build W Hun", "Hun", "Build wing"))
    learner.page.goto(f"{server.url}/learn/lessons")
    expect(learner.page.get_by_text("✓ Done")).to_have_count(6)


def test_a_kick_can_be_seen_on_the_favor_map(visit):
    learner = at_the_desk(visit("/learn/lessons/permission"))
    order(learner, "A Riy - Irq", "Riy", "Irq")
    order(learner, "A Dmm S A Riy - Irq", "Dmm", "Support", "Riy", "Irq")
    learner.press("Judge")
    for _ in range(2):
        learner.press("See the kicks on the Favor Map")
        expect(learner.page.locator('#favor [data-lit="N2m"]')).to_be_in_viewport()
        expect(learner.page.locator('#favor [data-lit="U1t"]')).to_be_in_viewport()
        learner.shoot("lesson kicks")
        learner.press("Board")
        expect(learner.page.locator("#favor")).to_be_hidden()
