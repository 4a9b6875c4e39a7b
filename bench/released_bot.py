"""Lets the searcher of another installation play in this one's games, from a process of its own.

That installation's Python runs this file. It reads one request from each line, and answers with one line.
"""

import json
import os
import subprocess
import sys
import time
from functools import lru_cache
from typing import Self

from raspad import Game
from raspad.bots import Searcher, View, order_for


class Release:
    """The process in which the other installation's bots think."""

    def __init__(self, python: str) -> None:
        # -I keeps this installation's source off its path.
        command = [os.path.abspath(python), "-I", __file__]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.communicate()

    def ask(self, **request: object) -> dict:
        assert self._process.stdin and self._process.stdout
        print(json.dumps(request), file=self._process.stdin, flush=True)
        if not (answer := self._process.stdout.readline()):
            raise RuntimeError("the released bots' process ended; its error is above")
        return json.loads(answer)


class ReleasedSearcher:
    """The release's searcher, at this effort or its default. It notes its CPU time in each movement phase."""

    def __init__(self, release: Release, variant: str, effort: int | None) -> None:
        self._release = release
        self._setting = {"variant": variant, "effort": effort}
        self.seconds: list[float] = []

    def orders(self, view: View) -> str:
        position = json.dumps(view.position.to_dict())
        answer = self._release.ask(**self._setting, position=position, power=view.power, seed=view.random.random())
        if view.position.phase.is_movement:
            self.seconds.append(answer["seconds"])
        if faults := [line for line in view.game().check(answer["orders"], view.power).lines if line.fault]:
            raise RuntimeError(f"this judge refuses the released bot's {faults[0].text!r} in {position}")
        return answer["orders"]


@lru_cache(maxsize=1)
def _game_at(variant: str, position: str) -> Game:
    return Game.new(variant, json.loads(position))


def _answer(variant: str, effort: int | None, position: str, power: str, seed: float) -> dict:
    game = _game_at(variant, position)
    start = time.process_time()
    back = order_for(game, power, Searcher(effort) if effort else Searcher(), seed)
    return {"orders": "\n".join(line.text for line in back.lines), "seconds": round(time.process_time() - start, 3)}


if __name__ == "__main__":
    for request in sys.stdin:
        print(json.dumps(_answer(**json.loads(request))), flush=True)
