"""Runs `raspad serve` for the load test, with no rate limit: one link makes every game."""

import sys
from functools import partial
from unittest.mock import patch

from raspad.cli import main
from raspad.web.rate_limit import RateLimit

UNLIMITED = 10**9


def serve(folder):
    with patch("raspad.web.app.RateLimit", partial(RateLimit, points=UNLIMITED)):
        main(["serve", "--port", "0", "--data", folder])


if __name__ == "__main__":
    serve(sys.argv[1])
