"""All that is offered is accepted, and all that is accepted is offered, paths aside."""

import random
from itertools import permutations

import pytest

from raspad import Build, Convoy, Disband, Game, Hold, Move, Retreat, Support, Vote, Waive
from raspad.judge.vetting import vet
from raspad.model.lines import Fault
from raspad.notation.canonical.write import write
from tests.support.dense import crowded_game, submissions, submit_all

VARIANTS = ["dissolution", "dissolution-1", "classic", "armed-neutrals"]


def phases(variant, seed):
    game, rng = crowded_game(seed, variant), random.Random(seed)
    while len(game.history) < 4 and not game.outcome:
        yield game.copy(), rng
        submit_all(game, submissions(game, rng))
        game.judge()


def pathless(order):
    return (order.at, order.to, "by convoy") if type(order) is Move and order.path else order


def conceivable(game, at):
    """Far more than could be legal for whatever stands at this place."""
    sit = game.situation
    if at not in sit.board.provinces:
        near = sorted(game.variant.favor_map.touch[at] | {at})
        yield from (Hold(at), *(Move(at, to) for to in game.variant.favor_map.steps))
        for to in near:
            yield Support(at, to)
            for origin in game.variant.favor_map.touch[to]:
                yield from (Support(at, origin, to, owner) for owner in (None, *game.variant.players))
        return
    places = [*sit.board.provinces, *(to for to in sit.board.steps["F"] if "/" in to)]
    near = [to for to in places if to.partition("/")[0] in sit.board.neighbours[at]]
    yield from (Hold(at), Disband(at), *(Retreat(at, to) for to in near), *(Support(at, to) for to in sit.units))
    yield from (Move(at, to, via_convoy=via) for to in places for via in (False, True))
    if game.phase[-1] == "M":
        yield from (Move(at, to, path) for to in sit.board.provinces if (path := sit.network.route(at, to)))
        yield from (Support(at, origin, to) for origin in sit.units for to in near)
    if game.phase[-1] == "M" and sit.units[at].kind != "A":
        yield from (Convoy(at, origin, to) for origin in sit.units for to in sit.board.provinces)


def accepted(game, power, orders, points=0):
    verdicts = (vet(game.situation, power, order, points) for order in orders)
    return {pathless(verdict) for verdict in verdicts if not isinstance(verdict, Fault)}


def offered(game, power, texts, prefix=""):
    assert len(set(texts)) == len(texts)
    lines = [
        line
        for at in range(0, len(texts), 4000)
        for line in game.check([prefix + t for t in texts[at : at + 4000]], power).lines
    ]
    assert [(write(line.order, game.position), line.fault) for line in lines] == [(text, None) for text in texts]
    return {pathless(line.order) for line in lines}


@pytest.mark.parametrize(
    "variant", [pytest.param(name, marks=pytest.mark.slow) if "dissolution" in name else name for name in VARIANTS]
)
@pytest.mark.parametrize("seed", range(2))
def test_offered_and_accepted_are_the_same(variant, seed):
    for game, rng in phases(variant, seed):
        position = game.position
        powers = game.variant.players if game.phase[-1] != "M" else rng.sample(game.variant.players, 1)
        for power in powers:
            units = [*position.units.values(), *(unit for unit, _ in position.dislodged.values())]
            places = [u.province for u in units if u.power == power] + [*position.embassies.get(power, {}).values()]
            orders = [order for at in places for order in conceivable(game, at)]
            orders += [Waive(), *(Build(kind, at) for kind in "AFW" for at in game.variant.board.steps[kind])]
            texts = [text for own in game.legal_orders(power).values() for text in own]
            assert offered(game, power, texts) == accepted(game, power, orders)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_offered_and_accepted_votes_are_the_same(seed):
    game, rng = crowded_game(seed), random.Random(seed)
    votes = game.legal_votes("PO")
    for label in {*rng.sample(sorted(votes), 3), "W Kra", "F Kuw"}:
        assert offered(game, "PO", votes[label], "1: ") == accepted(game, "PO", conceivable(game, label[2:]), 1)


def test_no_vote_is_offered_where_favor_forbids_it():
    votes = Game.new().legal_votes("YU")
    assert "W Tel" in votes and "A Aus" in votes and "W Ram" not in votes and "F Nap" not in votes
    assert Game.new("classic").legal_votes("Italy") == {}


def test_routes_agree_with_trying_every_path():
    rng, seen = random.Random(7), set()
    for seed in range(25):
        network = crowded_game(seed).situation.network
        group = sorted(network.shores)
        network = network.among(
            rng.sample([at for at in group if at in network.group_of(rng.choice(group))], 1) + rng.sample(group, 5)
        )
        shore = sorted(set().union(*network.shores.values()) - network.shores.keys())
        for origin, target in (rng.sample(shore, 2) for _ in range(25)):
            paths = [
                p
                for n in range(1, 7)
                for p in permutations(network.shores, n)
                if not network.bad_leg(origin, p, target)
            ]
            assert sorted(network.routes(origin, target, 9999)) == sorted(paths)
            for link in network.shores:
                seen.add(used := any(link in path for path in paths))
                assert network.on_route(link, origin, target) == used
                assert network.connects(origin, target, link) == any(link not in path for path in paths)
    assert seen == {True, False}


def test_a_links_cargoes_are_the_routes_that_it_lies_on():
    rng, counts = random.Random(3), set()
    for seed in range(8):
        whole = crowded_game(seed).situation.network
        network = whole.among([at for at in whole.shores if at not in whole.wings or rng.random() < 0.2])
        for link in network.shores:
            shore = sorted(network.shore_of(link))
            origin = rng.choice(shore)
            targets = [to for to in shore if to != origin]
            carried = network.carried_by(link, origin, targets)
            assert carried == [to for to in targets if network.on_route(link, origin, to)]
            counts.add(min(1, len(targets) - len(carried)))
    assert counts == {0, 1}


def test_a_vote_may_wrap_an_offered_order():
    game = Game.new()
    assert game.submit([Vote(2, game.legal_votes("PO")["A Aus"][1])], "PO").orders == ["2: A Aus - Avi"]
    with pytest.raises(TypeError, match="not NoneType"):
        game.submit([Vote(2, None)], "PO")
    assert game.submissions == {"PO": "2: A Aus - Avi"}


def test_paths_on_request_and_typed_orders():
    game = Game.new()
    assert game.convoy_paths("Cairo", "Guj", 2) == [("Asw", "Mum"), ("Asw", "Avi", "Mum")]
    assert game.convoy_paths("Alm", "Guj") == []
    assert sum(order.endswith("- Guj") for order in game.legal_orders("EG")["A Cai"]) == 3
    back = game.submit(
        [Move("Cai", "Khm", ("Asw",)), Convoy("Asw", "Cai", "Khm"), Vote(1, Support("Ben", "Cai", "Khm"))], "EG"
    )
    assert back.orders == ["A Cai - Asw - Khm", "W Asw C A Cai - Khm", "1: A Ben S A Cai - Khm"]
