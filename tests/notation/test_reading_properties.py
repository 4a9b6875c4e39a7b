"""Legal orders, with other text around them. The text is put together from parts, in ways that no list foresees."""

import random
import string

import pytest

from raspad import Game
from raspad.model.lines import Fate
from raspad.notation import vocabulary
from raspad.notation.lenient.text import courtesies
from raspad.notation.lexicon import lexicon
from raspad.notation.tokens import fold

ROUNDS = 250
OPENERS = ["If", "Only if", "Unless", "In the event that", "Assuming", "Should it be that", "When", "Given that"]
EVENTS = ["{other} stabs", "the deal is off", "nobody answers", "{other} has gone quiet", "he lied to me"]
LABELS = ["Plan B", "Second thoughts, for later", "Doomsday set", "Wish list", "What {other} wants", "After this turn"]
LABELS += ["Rainy day", "Sketch", "The turn after", "Cover story", "To {other}", "Emergency only"]
WORDED = [
    "I reckon {at} ought to head for {to}.",
    "Could you march the lads from {at} over to {to}?",
    "{at} -- {to}, obviously",
    "oh and {at} storms {to}",
    "Let's have {at} try for {to} this time",
    "({at} - {to})",
    "{to} is where {at} is off to",
]
GREETINGS = ["Hi GM,", "Hello all!", "Evening.", "Dear Sam,", "Sorry if this is late.", "Here are my orders:", "Hey :)"]
GREETINGS += ["Sorry for the wait, here you go:", "Thanks for the reminder", "Orders below."]
CHAT = [
    "What a week it has been.",
    "I'll be away next week, but should have my phone.",
    "Let me know if anything is unclear.",
    "Thanks for running the game, the maps look great!",
    "Good luck to {other} and everyone else.",
    "My daughter is ill, so I could not write much.",
    "See you next turn!",
    "If I miss a deadline, please text me.",
    "When is the next deadline?",
    "We are moving house on Friday.",
    "Hope you had a good holiday. Mine was wet.",
    "Maybe we can all meet for a drink when this is over.",
]
SIGNATURES = ["Cheers,\nAnn", "- Ben", "Best wishes from {home}", "--\nAnn Lee\nSent from my phone", "Thanks!", "Sam"]


class Writer:
    def __init__(self, variant, seed):
        self.rng = rng = random.Random(seed)
        self.game = Game.new(variant)
        self.power, other = rng.sample(self.game.variant.players, 2)
        self.other = self.game.variant.powers[other].name
        units = self.game.position.units
        legal = {label[2:5]: orders for label, orders in self.game.legal_orders(self.power).items()}
        self.legal = {at: orders for at, orders in legal.items() if at in units and units[at].power == self.power}
        self.orders = [rng.choice(orders) for orders in self.legal.values()]

    def pick(self, texts, **names):
        home = self.game.variant.board.name(next(iter(self.legal)))
        return self.rng.choice(texts).format(other=self.other, home=home, **names)

    def spare(self):
        return self.rng.choice(
            [order for orders in self.legal.values() for order in orders if order not in self.orders]
        )

    def governed(self, rows):
        condition = f"{self.pick(OPENERS)} {self.pick(EVENTS)}"
        shape = self.rng.choice(["{c}:\n{o}", "{c}, {o}", "{o} ({c})", "{l}:\n{o}", "{l}: {o}", "{c}\n\n{o}"])
        rows.insert(self.rng.randint(1, len(rows)), shape.format(c=condition, l=self.pick(LABELS), o=self.spare()))

    def press(self, rows):
        rows.append(self.rng.choice(["Press: {}", "PRESS\n{}", "Press to all:\n\n{}"]).format(self.spare()))

    def wrapped(self, rows):
        at = self.rng.randrange(len(rows))
        words = rows[at].split(" ")
        cut = self.rng.randrange(1, len(words))
        rows[at] = " ".join(words[:cut]) + "\n" + " ".join(words[cut:])

    def worded(self, rows):
        name = self.game.variant.board.name
        for at, row in enumerate(rows):
            match row.split(" "):
                case [_, origin, "-", to]:
                    rows[at] = self.pick(WORDED, at=name(origin[:3]), to=name(to[:3]))

    def friendly(self, rows):
        before = [self.pick(CHAT), self.pick(GREETINGS)]
        after = [" ".join(self.pick(CHAT) for _ in range(self.rng.randint(0, 3))), self.pick(SIGNATURES)]
        return "\n\n".join([*before, "\n".join(rows), *after])


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["dissolution", "classic"])
def test_exactly_the_orders_stand_or_the_read_back_is_not_ok(variant):
    verdicts = set()
    for seed in range(ROUNDS):
        writer = Writer(variant, seed)
        rows = list(writer.orders)
        for trouble in writer.rng.sample([writer.governed, writer.press, writer.wrapped, writer.worded], 1 + seed % 2):
            trouble(rows)
        text = writer.friendly(rows) if writer.rng.random() < 0.5 else "\n".join(rows)
        back = writer.game.check(text, writer.power)
        assert not back.ok or back.orders == writer.orders, text
        verdicts.add(back.ok)
    assert verdicts == {True, False}


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["dissolution", "classic"])
def test_friendly_text_costs_no_error(variant):
    for seed in range(ROUNDS):
        writer = Writer(variant, seed)
        back = writer.game.check(writer.friendly(writer.orders), writer.power)
        assert (back.orders, back.ok) == (writer.orders, True), str(back)


@pytest.mark.parametrize("greeting", GREETINGS)
@pytest.mark.parametrize("signature", [*SIGNATURES, "Thank you!\nMarek", "Kind regards,\nA. Nowak"])
def test_a_courtesy_may_touch_the_orders(greeting, signature):
    back = Game.new().check(f"{greeting}\nA War H\n{signature.format(home='Warsaw')}", "PO")
    assert (back.orders, back.ok) == (["A War H"], True), str(back)


SCRIPTS = [
    string.ascii_lowercase,
    "абвгдежзиклмнпя",
    "αβγδεζηθλμξπω",
    "ابتثجحخدسش",
    "取消如果不要命令",
    "कखगघचछजटड",
    "❌❓🚫⛔🤔%$",
]
COMMON = "not no never maybe if unless later cancel was old nicht sauf jeśli plan draft example wrong can than".split()


def arbitrary_word(rng, names):
    """Make a word that is no part of the notation, since one that is would change the order honestly."""
    while True:
        word = rng.choice(COMMON + ["".join(rng.choices(rng.choice(SCRIPTS), k=rng.randint(2, 9)))] * 40)
        key = fold(word)
        if key in COMMON or not (key in vocabulary.KEYWORDS or key in names.exact or names.power([key], 0)):
            return rng.choice([word, word.title(), word.upper()])


@pytest.mark.parametrize("variant", ["dissolution", "classic"])
@pytest.mark.parametrize("seed", range(4))
def test_an_unknown_word_on_or_next_to_an_order_is_questioned(variant, seed):
    writer = Writer(variant, seed)
    rng, names = writer.rng, lexicon(writer.game.variant)
    listed = courtesies.COURTESIES | courtesies.FILLER | courtesies.GIVEN_NAMES
    for _ in range(100):
        words = [arbitrary_word(rng, names) for _ in range(rng.randint(1, 3))]
        extra = rng.choice(["{}", "{}", "({})", "{}:", "{},", "{}."]).format(" ".join(words))
        rows = [order.split() for order in writer.orders]
        if rng.random() < 0.5:
            rows.insert(rng.randint(0, len(rows)), [extra])
        else:
            row = rng.choice(rows)
            row.insert(rng.randint(0, len(row)), extra)
        text = "\n".join(map(" ".join, rows))
        back = writer.game.check(text, writer.power)
        assert not back.ok or all(fold(word) in listed for word in words), text
        assert {line.number for line in back.lines} == set(range(1, len(rows) + 1)), text


def test_every_line_has_one_fate():
    text = "Hi Sam,\nPoland:\nA War H\n# at last\nxyzzy\n> A War - Blr"
    fates = [line.fate for line in Game.new().check(text).lines]
    assert fates == [Fate.COURTESY, Fate.HEADING, Fate.READ, Fate.COMMENT, Fate.QUESTION, Fate.QUOTATION]
