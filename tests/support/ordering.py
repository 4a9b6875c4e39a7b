"""What a person does at the desk, and the line between the page and the server."""

from playwright.sync_api import expect

from tests.support.browsing import link

SHEET = "**/orders/*/sheet"


def desk_link(game, who):
    return link(game, who).replace("#", "?panel=orders#")


def rows(person):
    return person.page.locator(".slots .given b")


def status(person):
    return person.page.locator("#saved")


def box(person):
    return person.page.get_by_label("Orders as text")


def at_the_desk(person):
    expect(person.page.locator(".slots button.slot").first).to_be_visible()
    expect(box(person)).to_be_attached()
    return person


def order(person, expected, unit, *steps):
    """A step of three letters is a place on the map; any other is a button."""
    person.tap(unit)
    expect(person.page.locator(".builder .chips button").first).to_be_visible()
    for step in steps:
        person.tap(step) if len(step) == 3 else person.press(step)
    expect(rows(person).get_by_text(expected, exact=True)).to_be_visible()


def saved(person):
    expect(status(person)).to_contain_text("Saved")


def on_file(game, power):
    lines = game.call(power, "GET", f"/orders/{power}")["read_back"]["lines"]
    return [line["order"] for line in lines if line["order"]]


def text_on_file(game, power):
    return game.call(power, "GET", f"/orders/{power}")["text"]


class Line:
    """Decides the fate of each request for a sheet: `through`, `no request` or `no reply`."""

    def __init__(self, person, fate="through"):
        self.fate = fate
        self.lost = 0
        person.page.route(SHEET, self._carry)

    def _carry(self, route):
        fate = self.fate() if callable(self.fate) else self.fate
        if fate == "through":
            route.continue_()
            return
        if fate == "no reply":
            route.fetch()
        self.lost += 1
        route.abort()
