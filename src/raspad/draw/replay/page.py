"""Builds one self-contained page that steps through a game."""

import hashlib
import json
import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from string import Template

from raspad.draw.board.layers import definitions
from raspad.draw.panel import credits_for
from raspad.draw.pictures import bare_board, favor_picture
from raspad.draw.replay import sidebar
from raspad.draw.replay.talk import Said, entries, power_options
from raspad.draw.svg import escaped, font_faces
from raspad.judge.situation import Situation
from raspad.model.frozen import EMPTY
from raspad.report.schema import ReportData, VoteRow

FOLDER = Path(__file__).parent
SHARED = FOLDER / "shared"  # the modules that the server's pages use too
MODULES = [SHARED / "viewport.js", SHARED / "gestures.js", SHARED / "pane.js", FOLDER / "replay.js"]
NOW = "now"  # stands for the last frame in the address
_BETWEEN_PIECES = re.compile("(?=<g |<use |<circle |<tr>)|(?<=</g>)")
_IMPORT = re.compile("^import [^;]*;\n", re.MULTILINE)


class _Pieces:
    """Stores markup in pieces, so that what phases share (the board, a unit that has not moved) is held once."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    def add(self, markup: str) -> list[list[int]]:
        """Store the markup. Returns the runs of pieces that make it up, each as its first number and its length."""
        runs: list[list[int]] = []
        following = None
        for piece in _BETWEEN_PIECES.split(markup):
            number = self._numbers.setdefault(piece, len(self._numbers))
            if number == following:
                runs[-1][1] += 1
            else:
                runs.append([number, 1])
            following = number + 1
        return runs

    def lines(self) -> str:
        """Return the pieces, one to a line. Once escaped, none holds a line break or can end a script element."""
        return "\n".join(self._numbers)


def replay_page(
    frames: Sequence[tuple[Situation, ReportData | None]],
    votes: Mapping[str, Sequence[VoteRow]] = EMPTY,
    talk: Mapping[str, Sequence[Said]] | None = None,
) -> str:
    """Return the replay's HTML.

    Each frame is a phase's starting position with its public report; the last is how things stand.
    `votes` are by phase. They are secret until the GM reveals them.
    `talk` is by phase too, with `NOW` for the last frame. All of it goes in the page.
    """
    first, _ = frames[0]
    last, _ = frames[-1]
    pieces = _Pieces()
    recipes = []
    for sit, report in frames:
        cast = votes.get(report["phase"], ()) if report else ()
        favor = favor_picture(sit, report, standalone=False, start=first.position) if sit.variant.favor_map else ""
        parts = {"board": bare_board(sit, report), "favor": favor, "words": sidebar.words(sit, report, cast)}
        parts["talk"] = entries(sit.variant, talk.get(report["phase"] if report else NOW, ())) if talk else ""
        recipes.append({name: pieces.add(markup) for name, markup in parts.items()})
    return Template(_read(FOLDER / "replay.html")).substitute(
        title=escaped(last.variant.name),
        style=_cached_style(),
        definitions=definitions(last.variant),
        options="".join(_option(sit, report) for sit, report in frames),
        switch_state="" if last.variant.favor_map else "hidden",
        talk_state="hidden" if talk is None else "open",
        powers=power_options(last.variant),
        legend=sidebar.legend(last.variant),
        credits=escaped(credits_for(last.variant)),
        pieces=pieces.lines(),
        frames=json.dumps(recipes, separators=(",", ":")),
        script=_cached_script(),
    )


def content_policy() -> str:
    """A Content-Security-Policy that allows the page its own script, style, fonts and picture, and nothing else."""
    script, style = _hash(_cached_script()), _hash(_cached_style())
    return f"default-src 'none'; script-src {script}; style-src {style}; font-src data:; img-src data:"


def _option(sit: Situation, report: ReportData | None) -> str:
    title = escaped(sit.variant.title(sit.phase))
    if report:
        return f'<option value="{sit.phase}">{title}</option>'
    return f'<option value="{NOW}">{title} ({"the end" if sit.position.outcome else "now"})</option>'


@cache
def _cached_script() -> str:
    """Join the modules into one script, each after those that it imports."""
    return "".join(_IMPORT.sub("", _read(module)) for module in MODULES)


@cache
def _cached_style() -> str:
    return font_faces() + _read(FOLDER / "replay.css")


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
