import json
import shutil
from concurrent.futures import ProcessPoolExecutor

import pytest

from raspad import Game, GameFileError, RaspadError
from raspad.bots import Answer, Message, Offer, Proposal, RandomBot
from raspad.bots.simulation import play, simulate
from raspad.bots.simulation.transcript import Header, MessageRow, encode, read_transcript
from raspad.model.vote import Vote
from tests.support.files import ROOT

SAMPLES = ROOT / "tests" / "samples"
AWKWARD = 'Да\u2028"yes"\n</script>'


class Chatty(RandomBot):
    def talk(self, view):
        said = [Answer(exchange, view.random.random() < 0.5, AWKWARD) for exchange in view.unanswered]
        if view.listeners:
            to = view.random.choice(view.listeners)
            terms = [view.random.choice(orders) for orders in view.choices().values()]
            terms += [Vote(1, view.random.choice(votes)) for votes in list(view.vote_choices().values())[:1]]
            said += [Offer(to, Proposal({view.power: terms})), Message([to], AWKWARD), Message([], "Peace")]
        return said


def kept(folder):
    return folder / "a-0000.jsonl", Game.load(folder / "a-0000.json")


@pytest.fixture
def sample(tmp_path):
    return kept(shutil.copytree(SAMPLES / "transcript-v1", tmp_path / "run"))


@pytest.mark.slow
def test_a_transcript_gives_back_all_that_was_said(tmp_path):
    simulate(games=1, years=1, field=Chatty(), keep=tmp_path)
    game, press, messages = Game.new(seed=0), [], []
    play(game, dict.fromkeys(game.variant.players, Chatty()), 1, "0/0", press=press, messages=messages)
    assert read_transcript(*kept(tmp_path)) == (messages, press, set())
    assert {exchange.accepted for exchange in press} == {True, False} and messages[0].text == AWKWARD

    rows = [json.loads(line) for line in (tmp_path / "a-0000.jsonl").read_text().splitlines()]
    first = next(row for row in rows if row["type"] == "judged")
    assert first["votes"] == game.votes("S1992M") != [] and first["orders"] == game.at("S1992M").submissions


@pytest.mark.slow
def test_other_processes_give_the_same_transcript(tmp_path):
    options = {"games": 1, "years": 1, "field": Chatty(), "rounds": 3, "rename": 4}
    simulate("classic", **options, keep=tmp_path / "here")
    with ProcessPoolExecutor(1) as pool:
        simulate("classic", **options, keep=tmp_path / "there", executor=pool)
    here, there = (kept(tmp_path / name) for name in ("here", "there"))
    assert here[0].read_bytes() == there[0].read_bytes()
    assert {message.round for message in read_transcript(*here).messages} == {1, 2}


def test_a_game_without_talk_has_no_transcript(tmp_path):
    simulate(SAMPLES / "variant-v1", 1, years=1, field=RandomBot(), keep=tmp_path)
    assert [path.name for path in tmp_path.glob("a-*")] == ["a-0000.json"]


def test_a_version_1_transcript_opens_however_it_was_saved(sample):
    path, game = sample
    whole, said = path.read_bytes(), read_transcript(path, game)
    assert len(said.messages) == whole.count(b'"type":"message"') > 0
    assert len(said.press) == whole.count(b'"type":"proposal"') > 0
    for content in (b"\xef\xbb\xbf" + whole.replace(b"\n", b"\r\n") + b"\r\n", whole[:-1], whole + b'{"type":"mess'):
        path.write_bytes(content)
        assert read_transcript(path, game) == said


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (b"raspad-transcript", b"other", "not a Raspad transcript"),
        (b'"version":1', b'"version":2', "not version 1"),
        (b'"type":"message"', b'"type":"message', "damaged, at line"),
        (b'"type":"message","phase":"', b'"type":"message","phase":"X', "damaged, at line"),
        (b'"sender":"', b'"sender":"Mars', "not this game's transcript: it names 'Mars"),
        (b'"orders":{"', b'"orders":{"x":"","', "not this game's transcript|damaged"),
    ],
)
def test_a_bad_transcript_is_refused(sample, old, new, words):
    path, game = sample
    path.write_bytes(path.read_bytes().replace(old, new, 1))
    with pytest.raises(GameFileError, match=words):
        read_transcript(path, game)


def test_another_game_of_the_same_variant_is_refused(sample):
    path, game = sample
    other = Game.new(game.variant)
    other.judge()
    with pytest.raises(GameFileError, match=r"orders of .* differ"):
        read_transcript(path, other)


def test_hosted_press_needs_no_judged_phase(sample):
    path, game = sample
    path.write_text(encode([Header(), MessageRow("W2050A", "GM", [], "Thanks, all", at=1.5)]))
    assert [message.text for message in read_transcript(path, game).messages] == ["Thanks, all"]


@pytest.mark.parametrize("bad", [{"rounds": -1}, {"rename": "x"}, {"tokens": 0}, {"tokens": 1e6}])
def test_a_bad_option_is_refused(bad):
    with pytest.raises(RaspadError, match=next(iter(bad))):
        simulate("classic", **bad)
