"""Tells which build is in use, and mentions the compiled one where it would save time."""

import time
from typing import Literal

from raspad.cli.terminal import say
from raspad.judge.phases import turn

LONG_RUN = 30.0  # seconds
ADVICE = (
    "This is the plain build. The compiled one plays the same games faster: "
    "run `RASPAD_COMPILE=1 pip install .` in Raspad's folder. It needs a C compiler."
)


def build_in_use() -> Literal["plain", "compiled"]:
    return "plain" if turn.__file__.endswith((".py", ".pyc")) else "compiled"


class BuildAdvice:
    """Mentions the compiled build once, on standard error, when a run of games on the plain one proves to be long."""

    def __init__(self) -> None:
        self._started = time.monotonic()
        self._is_due = build_in_use() == "plain"

    def after_game(self) -> None:
        if self._is_due and time.monotonic() - self._started >= LONG_RUN:
            self._is_due = False
            say(ADVICE, aside=True)
