"""The talk in a replay, as `raspad replay` writes it."""

import shutil
from html import escape
from pathlib import Path

import pytest

from raspad import Game
from raspad.bots import SentMessage
from raspad.bots.simulation.transcript import Transcript
from raspad.study.talk import replay_with_talk
from tests.support.kept_talk import MARKUP, PRIVATE, PUBLIC, keep_a_game

pytestmark = pytest.mark.slow
SECRETS = (
    PRIVATE,
    "broke it",
    "kept it",
    "Accepted",
    "Refused",
    "Leave Finland",
    "votes 2 DP: A Aus - Svn",
    "1: A Aus - Svn",
)


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return keep_a_game(tmp_path_factory.mktemp("kept"))


@pytest.fixture
def replay(raspad):
    def run(arguments):
        raspad(f"replay {arguments} -o replay.html")
        return Path("replay.html").read_text(encoding="utf-8")

    return run


def test_private_talk_is_in_the_file_only_when_it_is_asked_for(game, replay):
    plain, public, whole = (replay(f"{game} {option}") for option in ("", "--talk public", "--talk all"))
    assert [PUBLIC in page for page in (plain, public, whole)] == [False, True, True]
    for secret in SECRETS:
        assert secret in whole and secret not in plain and secret not in public, secret
    assert "Its secret vote for A Aus - Svn was 1 DP short." in whole
    assert whole.count(escape(MARKUP)) == 2 and whole.count("</script>") == plain.count("</script>")


def test_the_gm_may_speak_and_talk_in_a_phase_that_was_never_judged_is_not_lost():
    game = Game.new("classic")
    said = SentMessage(game.position.phase, "GM", ("France",), "Your orders are late.")
    page = replay_with_talk(game, Transcript([said], [], set()), with_private=True)
    assert "GM to France" in page and said.text in page


def test_a_transcript_that_is_elsewhere_must_be_named(game, replay, raspad):
    shutil.copy(game, "moved.json")
    assert "moved.jsonl" in raspad("replay moved.json -o replay.html --talk all", status=1)
    assert not Path("replay.html").exists()
    page = replay(f"moved.json --transcript {game.with_suffix('.jsonl')}")
    assert PUBLIC in page and PRIVATE not in page
