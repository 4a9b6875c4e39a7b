"""What the tests of notices share: addresses, and waiting for a notice that another thread sends."""

import time

SITE = "https://raspad.test"
ANN = "ann@players.test"
GOOGLE = "fcm.googleapis.com"


def channels(game, who):
    return game.call(who, "GET", "/notices")["channels"]


def eventually(is_so):
    give_up = time.monotonic() + 15
    while not is_so():
        assert time.monotonic() < give_up
        time.sleep(0.02)
