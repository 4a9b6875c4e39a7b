"""Whole games against the stand-in: every variant and phase, the schemas' size, and secrecy."""

import jsonschema
import pytest

from raspad import Game
from raspad.bots import RandomBot, Strategist, order_for, view_for
from raspad.bots.asking import ask
from raspad.bots.language import LanguageModel
from raspad.bots.simulation import play, simulate
from raspad.model.phase import PhaseKind
from raspad.variants import BUILT_IN
from tests.support.language_model import failing, well

pytestmark = pytest.mark.slow


def parts_of(schema):
    yield schema
    inner = [*schema.get("properties", {}).values(), *schema.get("anyOf", ()), schema.get("items")]
    for part in filter(None, inner):
        yield from parts_of(part)


def assert_fits_strict_mode(request):
    jsonschema.validate(well(request), request.schema)
    parts = list(parts_of(request.schema))
    enums = [part["enum"] for part in parts if "enum" in part]
    assert sum(map(len, enums)) <= 550 and all(0 < len(set(enum)) == len(enum) for enum in enums)
    assert all(len(enum) <= 250 or len("".join(enum)) <= 15_000 for enum in enums)
    for part in parts:
        if "properties" in part:
            assert part["required"] == list(part["properties"]) and part["additionalProperties"] is False


@pytest.mark.parametrize("variant", BUILT_IN)
def test_it_plays_every_kind_of_phase_of_every_variant(server, variant):
    game, played = Game.new(variant), set()
    while played != set(PhaseKind):
        assert len(game.history) < 40
        kind, awaited = game.position.phase.kind, game.awaited
        for power in awaited[:2] if kind not in played else ():
            view = view_for(game, power, 1)
            back = game.check(ask(LanguageModel("m").orders, view), power)
            assert back.orders and not back.void and view.journal.calls[-1].invalid == 0
            played.add(kind)
        for power in awaited:
            order_for(game, power, Strategist(), 1)
        game.judge()
    for request in server.requests:
        assert_fits_strict_mode(request)


def test_every_choice_offered_is_legal_and_no_unit_loses_a_plain_move(server):
    game = Game.new()
    ask(LanguageModel("m").orders, view_for(game, "PO"))
    fields = server.requests[0].schema["properties"]
    for unit, legal in game.legal_orders("PO").items():
        plain = {text for text in legal if text.count(" ") <= 3}
        assert plain <= set(fields["orders"]["properties"][unit]["enum"]) <= set(legal)
    votes = fields["votes"]["items"]["enum"]
    assert "1: A Aus S A War - Pra" in votes
    assert set(votes) <= {f"1: {text}" for texts in game.legal_votes("PO").values() for text in texts}


def test_no_prompt_holds_another_seats_messages_or_notes(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-test-0123456789abcdef")
    game, secrets = Game.new(), {}

    def answer(request):
        said = well(request)
        secrets[said["notes"]] = {request.power}
        said["reasoning"] = f"Reasoning {request.number}."
        secrets[said["reasoning"]] = {request.power}
        for message in said.get("messages", ()):
            secrets[message["text"]] = {request.power, *message["to"]}
        for proposal in said.get("proposals", ()):
            secrets[f"{request.power} proposed to {proposal['to']}"] = {request.power, proposal["to"]}
        return said

    server.answer = answer
    models = dict.fromkeys(game.variant.players[:4], LanguageModel("m"))
    play(game, dict.fromkeys(game.variant.players, RandomBot()) | models, years=1)
    seen = {(secret, request.power) for request in server.requests for secret in secrets if secret in request.text}
    assert all(power in secrets[secret] for secret, power in seen)
    for kind in ("'s note ", " alone: ", " proposed to "):  # each kind of secret did reach its owners
        assert any(kind in secret for secret, _ in seen)
    assert not any("0123456789abcdef" in str(request.body) for request in server.requests)
    for request in server.requests:
        assert_fits_strict_mode(request)


def test_no_request_depends_on_anothers_votes_or_unjudged_orders(server):
    def requests_after(vote, unjudged):
        game = Game.new()
        assert game.submit(vote, "UK").orders
        game.judge()
        assert game.submit(unjudged, "UK").orders
        server.requests.clear()
        bot = LanguageModel("m", advice=5, sandbox=1)
        ask(bot.talk, view_for(game, "PO", 1, listeners=["UK"], talkers=["UK"]))
        ask(bot.orders, view_for(game, "PO", 1))
        return [request.body for request in server.requests]

    one, other, *_ = next(iter(Game.new().legal_orders("UK").values()))
    assert requests_after("1: A Aus H", one) == requests_after("2: A Aus H", [other, "1: A Aus - Pra"])


def test_a_seat_holds_when_its_endpoint_fails_and_the_game_goes_on(server):
    server.answer = failing(500)
    results = simulate("classic", games=1, years=1, field=RandomBot(), challenger=LanguageModel("m", tries=1))
    assert results["games"] == 1 and results["faults"]["challenger"]["errors"] == 2
