"""Runs `raspad serve` for the load test: python bench/launcher.py FOLDER STAND_INS_PORT.

It differs in three ways. There is no rate limit, since one link makes every game. Notices go to the stand-ins.
And a push about press waits a second, not a minute, so that such pushes flow during the run.
"""

import sys
from functools import partial
from unittest.mock import patch

from listeners import stand_ins

from raspad.cli import main
from raspad.hosting.game.outbox import PRESS_GATHERS_FOR
from raspad.hosting.notice_config import NoticeConfig
from raspad.hosting.store.tables.notices import ChannelKind
from raspad.web.rate_limit import RateLimit

UNLIMITED = 10**9


def stay_on_loopback(event, arguments):
    """Refuse to look up any real service, in case the server ever ignores the stand-ins."""
    if event == "socket.getaddrinfo" and arguments[0] != stand_ins.LOOPBACK:
        raise PermissionError(f"the load test may not call {arguments[0]}")


def serve(folder, stand_ins_port):
    sys.addaudithook(stay_on_loopback)
    config = NoticeConfig(transport=stand_ins.ToLoopback(stand_ins_port))
    with (
        patch("raspad.web.app.RateLimit", partial(RateLimit, points=UNLIMITED)),
        patch("raspad.cli.server.notice_options.notice_config", return_value=config),
        patch.dict(PRESS_GATHERS_FOR, {ChannelKind.PUSH: 1}),
    ):
        main(["serve", "--port", "0", "--data", folder])


if __name__ == "__main__":
    serve(sys.argv[1], int(sys.argv[2]))
