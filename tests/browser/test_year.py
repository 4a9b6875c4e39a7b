import pytest
from playwright.sync_api import expect

from tests.support.browsing import SIZES, link
from tests.support.ordering import at_the_desk, order, saved


def end_phase(person, following):
    saved(person)
    person.press("Ready")
    expect(person.button("Continue")).to_be_enabled()
    person.shoot(f"year before {following}")
    person.press("Continue")
    expect(person.page.locator("#header h1")).to_have_text(following)
    at_the_desk(person)


@pytest.mark.parametrize("size", SIZES)
def test_a_whole_year_by_tapping(server, visit, size):
    game = server.create()

    def others(phase, **texts):
        for power in game.call("GM", "GET")["seats"].keys() - {"EG"}:
            game.order(power, texts.get(power, "All hold"), ready=True, phase=phase)

    egypt = at_the_desk(visit(link(game, "EG"), size))
    egypt.shoot("year start")
    egypt.tap("Alx")
    assert egypt.lit() == {"Lev", "Sue", "WDe"}
    egypt.shoot("year choosing")
    egypt.press("Cancel")
    order(egypt, "F Alx - Sue", "Alx", "Sue")
    order(egypt, "A Cai - Asw - Khm", "Cai", "Khm")
    egypt.sees("W Asw C A Cai - Khm")
    order(egypt, "2: A Ben S A Cai - Khm", "Ben", "More points", "Cai", "Khm")
    egypt.sees("Votes: 1 of 3 DP left")
    expect(egypt.page.locator("#board .overlay [data-order]")).to_have_count(4)
    egypt.shoot("year ordered")
    others("S1992M", ET="A AdA - Eri\nA DiD S AdA - Eri")
    end_phase(egypt, "Autumn 1992")

    order(egypt, "A Khm H", "Khm", "Hold")
    order(egypt, "W Asw S F Sue - Red", "Asw", "Support", "Sue", "Red")
    egypt.sees("matches none of your orders")
    order(egypt, "F Sue - Jor", "Sue", "Jor")
    order(egypt, "1: W Tel S F Sue - Jor", "Tel", "Sue", "Jor")
    others("F1992M", ET="A Eri - Khm\n1: A Jub S Eri - Khm")
    end_phase(egypt, "Autumn 1992 retreats")

    egypt.shoot("year retreat")
    order(egypt, "A Khm R WDe", "Khm", "WDe")
    end_phase(egypt, "Winter 1992")
    egypt.shoot("year winter start")
    egypt.sees("Embassy with NATO, Favor 2")
    order(egypt, "E N2o - N3f", "N2o", "N3f")
    order(egypt, "E B1q S B1p - B2o", "B1q", "Support", "B1p", "B2o")
    egypt.shoot("year winter")
    others("W1992A")
    saved(egypt)
    egypt.press("Ready")
    egypt.sees("No order: Embassy with Israel")
    egypt.shoot("year ready")
    egypt.press("Ready anyway")
    expect(egypt.page.locator("#header h1")).to_have_text("Spring 1993")
    position = game.call(None, "GET", "/phases/now")["position"]
    assert position["units"]["EG"] == ["A WDe", "F Jor", "W Asw"] and "N3f" in position["embassies"]["EG"]
