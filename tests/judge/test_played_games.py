"""Replays games that people played on webDiplomacy."""

import gzip
import json

import pytest

from raspad import Game
from raspad.model.rules import ONLINE_PRACTICE
from raspad.notation.lexicon import lexicon
from raspad.variants import load_variant
from tests.support.files import outside

GAMES = 25
OTHER_TESTS = 1
FILES = sorted(outside("corpus/games", cases=GAMES + OTHER_TESTS).glob("*.json.gz"))
NAMES = lexicon(load_variant("classic")).exact
# Here the site bounced a convoyed swap that the rulebook allows.
KNOWN = {"443777": ["F1907M"]}


def place(name):
    province, slash, coast = name.lower().partition("/")
    return NAMES[province] + slash + coast


def recorded(state):
    units = {
        p.title(): sorted(f"{u[0]} {place(u[2:])}" for u in own if u[0] != "*") for p, own in state["units"].items()
    }
    centers = {p.title(): sorted(map(place, own)) for p, own in state["centers"].items()}
    return {key: {p: own for p, own in group.items() if own} for key, group in (("units", units), ("centers", centers))}


def test_every_game_is_here():
    assert len(FILES) == GAMES


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_a_played_game_replays(file):
    phases = json.loads(gzip.decompress(file.read_bytes()))["phases"]
    game, differences, compared, last = Game.new("classic", rules=ONLINE_PRACTICE), [], 0, ""
    for phase in phases:
        expected = recorded(phase["state"])
        if game is None and phase["name"][-1] != "R":
            game = Game.new("classic", {**expected, "phase": phase["name"]}, rules=ONLINE_PRACTICE)
        if game is None or phase["name"] != game.phase:
            assert phase["name"][-1] != "M", "only a phase with no choice is passed through"
            continue
        position = game.position.to_dict()
        compared += 1
        if {key: position[key] for key in expected} != expected:
            differences.append(last)
            game = None  # start again from the site's next position
            continue
        if phase is phases[-1] or game.outcome:
            break
        for power, orders in phase["orders"].items():
            # The site asks even a unit with nowhere to go to disband; here it is already gone.
            assert all(line.text.endswith(" D") for line in game.submit(orders or [], power).errors)
        last = game.phase
        game.judge()
    assert differences == KNOWN.get(file.name[:6], [])
    assert compared >= sum(phase["name"][-1] == "M" for phase in phases)
