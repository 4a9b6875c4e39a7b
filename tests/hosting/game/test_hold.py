"""A game with a venue stands still while Discord cannot be heard, and what was typed meanwhile counts as sent."""

import pytest

from raspad import Game
from raspad.hosting import Caller, ConflictError, GameRequest, Host, Settings, running
from raspad.hosting.game.outage import Cause
from raspad.hosting.refusals import AlreadyReadError, EarlierPhaseError
from tests.support.hosting import DAILY, HOUR, NO_NETWORK
from tests.support.venues import POWERS, Laptop

CHANNEL = 7


@pytest.fixture
def laptop(tmp_path):
    return Laptop(tmp_path)


def hours_left(laptop, game):
    return pytest.approx((laptop.state(game).deadline - laptop.now) / HOUR)


def judge(laptop, game):
    laptop.caller("gm").judge(game, laptop.state(game).phase)


@pytest.mark.parametrize(
    "outages",
    [("sleep",), ("restart",), ("disconnect",), ("disconnect", "sleep", "restart"), ("sleep", "restart", "restart")],
)
@pytest.mark.slow
def test_the_time_until_the_shell_has_caught_up_is_given_back_once(laptop, outages):
    game = laptop.start()
    laptop.run(21)
    before = laptop.log(game)
    for outage in outages:
        getattr(laptop, outage)(5)
        laptop.run(1, hears=False)
    assert laptop.log(game) == before and laptop.host.connection.needs_catching_up
    laptop.catch_up()
    assert hours_left(laptop, game) == 3 and len(laptop.log(game)) == len(before) + 1
    laptop.restart(0)
    laptop.catch_up()
    assert hours_left(laptop, game) == 3
    laptop.run(4)
    assert laptop.state(game).phase == "F1901M"


def test_a_connection_that_died_unseen_lets_no_deadline_pass(laptop):
    game = laptop.start(grace_minutes=0)
    laptop.run(22)
    laptop.run(3, hears=False)
    assert laptop.state(game).phase == "S1901M"
    laptop.disconnect(1)
    laptop.catch_up()
    assert hours_left(laptop, game) == 2


@pytest.mark.slow
def test_catching_up_vouches_only_for_what_was_typed_before_it_began(laptop):
    game = laptop.start()
    laptop.run(21)
    laptop.sleep(5)
    began = laptop.now
    with laptop.host.connection.catching_up():
        laptop.run(1, hears=False)
    laptop.host.tick()
    assert laptop.host.connection.settled_until == began
    laptop.disconnect(5)
    laptop.catch_up()
    assert hours_left(laptop, game) == 3


@pytest.mark.slow
def test_a_game_with_no_venue_goes_on(laptop):
    admin = Caller(laptop.host, laptop.host.new_admin_secret()).as_admin()
    game = admin.add_game(GameRequest(Game.new("classic"), "Web", Settings(**DAILY))).id
    laptop.disconnect(26)
    state = laptop.state(game)
    laptop.catch_up()
    assert state.phase == "F1901M" and laptop.state(game).deadline == state.deadline


def test_nothing_is_judged_early_until_every_message_has_been_read(laptop):
    game = laptop.start()
    laptop.sleep(1)
    with laptop.host.connection.catching_up():
        for power in POWERS:
            laptop.order(game, power, "All hold", ready=True)
        laptop.host.tick()
        assert laptop.state(game).phase == "S1901M"
    laptop.host.tick()
    assert laptop.state(game).phase == "F1901M"


def test_catching_up_that_fails_or_is_cut_short_does_not_end_the_hold(laptop):
    connection = laptop.host.connection
    connection.lost()
    with pytest.raises(OSError), connection.catching_up():
        raise OSError
    for cut_short in (connection.lost, lambda: laptop.sleep(1), lambda: laptop.host.outages.begin(Cause.DISK_FULL)):
        with connection.catching_up():
            cut_short()
        laptop.host.tick()
        assert connection.is_held and connection.needs_catching_up
    laptop.catch_up()
    assert not connection.is_held


@pytest.mark.parametrize("outage", ["sleep", "restart", "disconnect"])
@pytest.mark.slow
def test_a_message_that_is_read_after_the_deadline_counts_as_sent(laptop, outage):
    game = laptop.start(grace_minutes=0)
    sent = laptop.now + 2 * HOUR
    getattr(laptop, outage)(30)
    laptop.order(game, "France", "A Par - Bur", sent)
    assert laptop.on_file(game, "France") == "A Par - Bur"


@pytest.mark.parametrize("is_game_known", [True, False])
@pytest.mark.slow
def test_a_live_message_is_on_time_if_it_was_sent_before_the_deadline(laptop, is_game_known):
    game = laptop.start(grace_minutes=0)
    deadline = laptop.state(game).deadline
    with laptop.caller("France", deadline - 1).holding_deadlines(game if is_game_known else None):
        laptop.run((deadline + 2 - laptop.now) / HOUR)
        with pytest.raises(ConflictError, match="deadline"):
            laptop.order(game, "Italy", "A Ven - Tyr", deadline + 1)
        laptop.order(game, "France", "A Par - Bur", deadline - 1)
    laptop.host.tick()
    with laptop.caller("gm").visit(game) as visit:
        assert "A Par - Bur" in visit.past_orders("S1901M")["France"]


def test_a_message_from_before_the_phase_began_is_never_its_orders(laptop):
    game = laptop.start()
    laptop.disconnect(2)
    sent = laptop.now - HOUR
    judge(laptop, game)  # from the web; in a hold this counts as done before the message was sent
    with pytest.raises(EarlierPhaseError):
        laptop.order(game, "France", "A Par - Bur", sent)
    assert laptop.on_file(game, "France") == ""
    laptop.order(game, "France", "A Par - Pic", laptop.now)
    assert laptop.on_file(game, "France") == "A Par - Pic"


@pytest.mark.slow
def test_orders_are_still_taken_when_the_clock_is_set_back_to_before_the_phase(laptop):
    game = laptop.start()
    laptop.sleep(-100)
    laptop.catch_up()
    laptop.order(game, "France", "A Par - Bur", laptop.now)
    assert laptop.on_file(game, "France") == "A Par - Bur" and hours_left(laptop, game) == 24


def test_a_message_is_marked_as_read_with_its_orders_or_not_at_all(laptop):
    game = laptop.start()

    def read(message, text, crashes=False):
        with laptop.caller("France").orders_of(game, "France") as orders:
            orders.claim_message(CHANNEL, message)
            orders.submit("S1901M", text)
            if crashes:
                raise OSError

    read(1, "A Par - Bur")
    with pytest.raises(OSError):
        read(2, "A Par - Gas", crashes=True)
    assert laptop.venues.last_read(CHANNEL) == 1
    read(2, "A Par - Pic")
    laptop.restart(0)
    laptop.venues.mark_read(game, CHANNEL, 1)
    for message in (1, 2):
        with pytest.raises(AlreadyReadError):
            read(message, "A Par - Bur")
    assert laptop.on_file(game, "France") == "A Par - Pic"


@pytest.mark.slow
def test_a_server_without_discord_pauses_the_game_and_says_why(laptop, caplog):
    game = laptop.start()
    laptop.run(21)
    laptop.now += 10 * HOUR
    laptop.host = Host(laptop.folder, lambda: laptop.now, NO_NETWORK)
    with running(laptop.host):
        assert "started without Discord" in laptop.log(game)[-1] and "--discord" in caplog.text
    laptop.now += 10 * HOUR
    with laptop.caller("gm").as_gm(game) as gm:
        gm.resume()
    assert hours_left(laptop, game) == 3
    laptop.sleep(4)
    assert laptop.state(game).phase == "F1901M"
