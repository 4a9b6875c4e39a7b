import json
import random

import pytest

from raspad import Game
from tests.support.dense import crowded_game, submissions, submit_all

PHASES = 5


def turns(seed):
    """Yields the game with orders in, once a phase; judges after each."""
    game, rng = crowded_game(seed), random.Random(seed)
    for _ in range(PHASES):
        if game.outcome:
            return
        submit_all(game, submissions(game, rng))
        yield game
        game.judge()


seeds = pytest.mark.parametrize("seed", range(12))


@pytest.mark.slow
@seeds
def test_the_order_of_submissions_changes_nothing(seed):
    rng = random.Random(seed)
    for game in turns(seed):
        texts = list(game.submissions.items())
        rng.shuffle(texts)
        other = Game(game.variant, game.position._replace(units=dict(reversed(game.position.units.items()))))
        submit_all(other, dict(texts))
        first = game.copy()
        assert other.judge().to_dict() == first.judge().to_dict()
        assert other.position == first.position


@seeds
def test_units_are_conserved(seed):
    for game in turns(seed):
        after = game.copy()
        report = after.judge().to_dict()
        before, units = game.position.units, after.position.units
        assert all(at == unit.province for at, unit in units.items())
        arrivals = [
            r["to"] for r in report["orders"] if "to" in r and r["type"] == "move" and r["result"] == "succeeded"
        ]
        hexes = [to for to in arrivals if not to.endswith("0z")]
        assert len(hexes) == len(set(hexes)), "one unit to a province"
        nuclear = [sorted((u.power, u.kind) for u in group.values() if u.invulnerable) for group in (before, units)]
        assert nuclear[0] == nuclear[1]
        if game.position.phase.kind != "A":
            assert all(before.get(at) == unit for at, unit in units.items() if unit.stationary)
            lost = len(report["destroyed"]) + sum(
                r["type"] != "retreat" or r["result"] != "succeeded"
                for r in report["orders"]
                if game.position.dislodged
            )
            assert len(before) + len(game.position.dislodged) == len(units) + len(after.position.dislodged) + lost


@pytest.mark.slow
@seeds
def test_save_then_load_is_the_identity(seed, tmp_path):
    for game in turns(seed):
        game.save(tmp_path / "game.json")
        loaded = Game.load(tmp_path / "game.json")
        assert loaded.position == game.position
        assert loaded.to_json() == game.to_json()
        assert loaded.judge().to_dict() == game.copy().judge().to_dict()


@pytest.mark.slow
@seeds
def test_judge_then_undo_changes_nothing_but_the_record_of_the_undo(seed):
    for game in turns(seed):
        saved = game.to_json()
        report = game.judge().to_dict()
        reloaded = Game.from_json(game.to_json())
        game.undo()
        reloaded.undo()
        assert game.to_json() == reloaded.to_json()
        after = json.loads(game.to_json())
        assert after.pop("undone")[-1] == game.phase
        assert list(after.pop("earlier_results")) == [game.phase]
        assert after == {k: value for k, value in json.loads(saved).items() if k not in ("undone", "earlier_results")}
        assert reloaded.judge().to_dict() == {**report, "judged_again": True, "changes": []}


@seeds
def test_the_public_report_shows_only_which_orders_won(seed):
    """Votes that did not win leave no trace."""
    game, rng = crowded_game(seed), random.Random(seed)
    submit_all(game, submissions(game, rng))
    voted = game.copy()
    report = voted.judge()
    rows = {power: [v for v in voted.votes() if v["power"] == power] for power in game.variant.players}
    assert {v["fate"] for v in voted.votes()} >= {"won", "void"}
    for power, text in game.submissions.items():
        own = [line for line in text.splitlines() if not line[0].isdigit()]
        winning = [f"{v['counted']}: {v['order']}" for v in rows[power] if v["fate"] == "won"]
        game.submit([*own, *winning] or "All hold", power)
    plain = game.judge()
    assert (plain.to_dict(), str(plain)) == (report.to_dict(), str(report))
