"""A game with a venue, as the Discord shell meets it through hosting's face."""

from contextlib import ExitStack

from raspad import Game
from raspad.hosting import Caller, GameRequest, Host, NamePolicy, Settings, Venues
from raspad.hosting.game.outage import LONGEST_SILENCE
from tests.support.hosting import DAILY, HOUR, NO_NETWORK

SERVER, HOME = 100, 200
POWERS = ("Austria", "England", "France", "Germany", "Italy", "Russia", "Turkey")


class Laptop:
    """A server that watches its clock and has a Discord shell. Every length is in hours."""

    def __init__(self, folder):
        self.folder, self.now, self._watch = folder, 1_800_000_000.0, ExitStack()
        self.restart(0)
        self.catch_up()

    def restart(self, hours):
        """With no warning, as by a kill. The shell has yet to connect."""
        self.now += hours * HOUR
        self.host = Host(self.folder, lambda: self.now, NO_NETWORK)
        self.venues = Venues(self.host)
        self.host.connection.open()
        self._watch.enter_context(self.host.outages.watching())
        self.host.tick()

    def run(self, hours, *, hears=True):
        until = self.now + hours * HOUR
        while self.now < until:
            self.now = min(until, self.now + LONGEST_SILENCE)
            self.host.now()
        if hears:
            self.host.connection.heard()
        self.host.outages.beat()
        self.host.tick()

    def sleep(self, hours):
        self.now += hours * HOUR
        self.host.tick()

    def disconnect(self, hours):
        self.host.connection.lost()
        self.run(hours, hears=False)

    def catch_up(self):
        with self.host.connection.catching_up():
            pass
        self.host.tick()

    def caller(self, account, sent=None):
        return Caller.of_account(self.host, account, sent)

    def lobby(self, people=POWERS, names=NamePolicy.SHOWN, **settings):
        """Open a classic game's lobby, whose GM is the account `gm`."""
        bots = [power for power in POWERS if power not in people]
        wanted = GameRequest(
            Game.new("classic"), "Test", Settings(**{**DAILY, **settings}), bots=bots, lobby=True, names=names
        )
        return self.caller("gm").add_game(wanted, SERVER, HOME)

    def start(self, people=POWERS, **settings):
        """Start a classic game in which each account is named after its power."""
        game = self.lobby(people, **settings)
        for power in people:
            self.caller(power).join(game, f"{power}'s fan", [power])
        return game

    def state(self, game):
        with Caller(self.host, None).visit(game) as visit:
            return visit.state()

    def log(self, game):
        with Caller(self.host, None).visit(game) as visit:
            return [event.text for event in visit.events()]

    def order(self, game, power, text, sent=None, ready=None):
        with self.caller(power, sent).orders_of(game, power) as orders:
            orders.submit(orders.state().phase, text, ready=ready)

    def on_file(self, game, power):
        with self.caller(power).orders_of(game, power, write=False) as orders:
            return orders.on_file().text
