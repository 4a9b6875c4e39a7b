"""Writes a study as one page, which has no script and asks for nothing outside itself."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined

from raspad import safe_write
from raspad.draw.panel import credits_for
from raspad.draw.replay.page import replay_page
from raspad.draw.svg import font_faces, without_forbidden
from raspad.game import Game
from raspad.judge.situation import Situation
from raspad.model.variant import Variant
from raspad.report.layout import printable
from raspad.study.page import charts, tables
from raspad.study.page.boards import Boards
from raspad.study.page.maps import Maps
from raspad.study.page.powers import PowerKey
from raspad.study.types import Study

__all__ = ["write_page"]

GameFile = Callable[[str, int], Path | None]  # from a side's key and a game's number


def _cleaned(value: object) -> object:
    """Replace the characters that a page cannot hold. Markup, a subclass of `str`, was cleaned as it was made."""
    return without_forbidden(printable(value)) if type(value) is str else value


_templates = Environment(
    loader=PackageLoader("raspad.study.page", "."),
    autoescape=True,
    finalize=_cleaned,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def write_page(study: Study, path: Path, kept: GameFile | None = None, faults: Sequence[str] = ()) -> None:
    """Write the study's page.

    `kept` names each kept game's file. The study's example games then get replays beside their files, and the page
    links to those. `faults` are sentences about what the bots did wrong.
    """
    links = {}
    for side in study.sides:
        for number in {example.number for example in side.examples}:
            if file := kept and kept(side.key, number):
                links[side.key, number] = _link(path, _write_replay(file, side.variant))
    safe_write.write(path, _html(study, links, faults).encode(), safe_write.USUAL)


def _write_replay(game_file: Path, variant: Variant) -> Path:
    """Write a kept game's replay beside it. Only bots played, so it shows their votes."""
    game = Game.load(game_file)
    pictured = game.variant
    # A kept game leaves the board's picture out. A renamed one does without it, as the picture has the real names.
    if pictured.board.provinces.keys() == variant.board.provinces.keys():
        pictured = replace(pictured, picture=variant.picture)
    steps = [step for step in game.history if step.is_judged]
    frames = [(Situation(pictured, step.position), step.published().report) for step in steps]
    votes = {str(step.position.phase): step.votes() for step in steps}
    page = replay_page([*frames, (Situation(pictured, game.position), None)], votes)
    replay = game_file.with_suffix(".html")
    safe_write.write(replay, page.encode(), safe_write.USUAL)
    return replay


def _link(page: Path, target: Path) -> str:
    return quote(os.fsencode(Path(os.path.relpath(target, page.parent)).as_posix()))


def _html(study: Study, links: Mapping[tuple[str, int], str], faults: Sequence[str]) -> str:
    key = PowerKey(study.sides)
    boards = Boards(study.sides)
    return _templates.get_template("study.html").render(
        study=study,
        is_comparison=len(study.sides) > 1,
        key=key,
        definitions=boards.definitions,
        maps=Maps(boards, key),
        tables=tables,
        vp_charts=charts.vp_charts(study),
        favor_charts=charts.favor_charts(study),
        links=links,
        faults=faults,
        credits=dict.fromkeys(credits_for(side.variant, in_brief=True) for side in study.sides),
        fonts=font_faces(),
    )
