"""The OpenAPI description says what every reply holds, and real replies keep to it."""

import json
import re
from collections import defaultdict

import pytest

from raspad import Game
from raspad.web.api.shapes import GAME_FILE_SCHEMA
from tests.support.access import ROUTES, in_autumn, send
from tests.support.files import SAMPLES
from tests.support.hosting import LocalSite
from tests.support.routes.common import GAME

NO_CONTENT = "204"
SCALARS = ("string", "integer", "number", "boolean", "null")


@pytest.fixture
def site(tmp_path):
    return LocalSite(tmp_path)


def loose_parts(schema, named, where, seen=()):
    """Where in a schema a value could be anything."""
    if schema == GAME_FILE_SCHEMA or "enum" in schema or "const" in schema or schema.get("type") in SCALARS:
        return
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        if name not in seen:
            yield from loose_parts(named[name], named, name, (*seen, name))
        return
    parts = parts_of(schema)
    if not parts:
        yield where
    for step, part in parts:
        yield from loose_parts(part, named, where + step, seen)


def parts_of(schema):
    parts = [(f".{key}", part) for key, part in schema.get("properties", {}).items()]
    for keyword in ("anyOf", "oneOf", "allOf", "prefixItems"):
        parts += [("", part) for part in schema.get(keyword, ())]
    for keyword in ("items", "additionalProperties"):
        part = schema.get(keyword, False)
        if part is True:
            parts.append(("[]", {}))
        elif part is not False:
            parts.append(("[]", part))
    return parts


def loose_replies(document):
    named = document["components"]["schemas"]
    loose = set()
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            for status, reply in operation["responses"].items():
                where = f"{method} {path} {status}"
                if status != NO_CONTENT and not status.startswith("3") and not reply.get("content"):
                    loose.add(where)
                for content in reply.get("content", {}).values():
                    loose.update(loose_parts(content.get("schema", {}), named, where))
    return loose


@pytest.mark.slow
def test_no_reply_is_or_holds_an_untyped_object(site):
    assert loose_replies(site.app.openapi()) == set()


@pytest.mark.parametrize("kind", [dict, list, object, dict[str, object], list[dict], dict[str, list] | None])
@pytest.mark.slow
def test_an_untyped_reply_would_be_found(site, kind):
    site.app.get("/loose", response_model=kind)(lambda: None)
    assert any(where.startswith("get /loose 200") for where in loose_replies(site.app.openapi()))


def test_a_read_back_may_gain_fields(site):
    """A read-back inside a model inherits its ban on extra fields. The routers' order decides which is published."""
    assert "additionalProperties" not in site.app.openapi()["components"]["schemas"]["ReadBackReply"]


def test_each_shape_has_one_plain_name(site):
    """Where two shapes share a name, FastAPI tells them apart by module, and generated types would follow it."""
    assert [name for name in site.app.openapi()["components"]["schemas"] if "__" in name] == []


def closed(schema):
    """A copy that allows no key beyond those that it lists."""
    if isinstance(schema, list):
        return [closed(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    copy = {key: closed(part) for key, part in schema.items()}
    if schema.get("type") == "object" and "properties" in schema:
        copy["additionalProperties"] = False
    return copy


def faults_in(value, schema):
    from jsonschema import Draft202012Validator

    return [f"{fault.json_path}: {fault.message}" for fault in Draft202012Validator(schema).iter_errors(value)]


class Checker:
    """Checks each JSON reply that a site gives against its route's schema, and notes the routes that answered."""

    def __init__(self, site):
        self.document = closed(site.app.openapi())
        self.replies = defaultdict(list)
        site.client.event_hooks["response"].append(self.check)

    def check(self, response):
        response.read()
        if response.headers.get("content-type") != "application/json" or not response.content:
            return
        method = response.request.method.lower()
        path = self.route_of(method, response.request.url.path)
        described = self.document["paths"][path][method]["responses"]
        status = str(response.status_code)
        schema = described.get(status, described["4XX"])["content"]["application/json"]["schema"]
        faults = faults_in(response.json(), {**schema, "components": self.document["components"]})
        assert not faults, f"{method} {path}: {faults}"
        if response.is_success:
            self.replies[method, path].append(response.json())

    def route_of(self, method, url):
        def fits(path):
            return re.fullmatch(re.sub(r"{\w+}", "[^/]+", path), url)

        return next(path for path, methods in self.document["paths"].items() if method in methods and fits(path))


@pytest.mark.slow
def test_a_reply_that_broke_its_schema_would_be_found(site):
    checker = Checker(site)
    del checker.document["components"]["schemas"]["PositionData"]["properties"]["units"]
    game = site.create()
    with pytest.raises(AssertionError, match="'units' was unexpected"):
        game.call(None, "GET", "/phases/now")


@pytest.mark.slow
def test_every_route_gives_each_of_its_roles_a_reply_that_keeps_to_its_schema(site):
    checker = Checker(site)
    for (method, path), (allowed, body, _) in ROUTES.items():
        game = in_autumn(site)
        tokens = {"owner": game.tokens["PO"], "gm": game.tokens["GM"], "admin": site.admin, "spectator": None}
        for role in sorted(allowed & tokens.keys()):
            send(site, game, tokens[role], method, path, body)
    assert len(checker.replies) > len(ROUTES) / 3  # the others give no JSON, or refuse in this state


@pytest.mark.parametrize(("variant", "power"), [("dissolution", "PO"), ("classic", "France")])
@pytest.mark.slow
def test_the_replies_of_a_played_game_keep_to_their_schemas_and_say_what_the_library_says(site, variant, power):
    checker = Checker(site)
    game = site.create(variant=variant, rules={"victory": 18, "strict_disorder": True}, settings={"missed": "bot"})
    for _ in range(8):
        game.call("GM", "GET", "/gm/preview")
        game.gm("judge", phase=game.state["phase"])
        kept = Game.from_json(json.dumps(game.call("GM", "GET", "/gm/export")))
        briefing = game.call("GM", "GET", f"/briefing/{power}")
        assert briefing == {**kept.briefing(power).to_dict(), "html": briefing["html"]}
        assert game.call(None, "GET", "/phases/now")["position"] == kept.position.to_dict()
    game.gm("end")
    game.gm("reveal")
    assert game.state["outcome"]["draw"]
    for past in game.call(None, "GET", "/phases"):
        scene = game.call("GM", "GET", f"/phases/{past['phase']}?maps=true")
        assert scene["report"] == kept.report(past["phase"]).to_dict()
        assert scene.get("votes", []) == kept.votes(past["phase"])
    assert len(checker.replies["get", GAME + "/phases/{phase}"]) == 16


@pytest.mark.slow
def test_a_read_back_with_every_kind_of_line_keeps_to_its_schema(site):
    checker = Checker(site)
    game = site.create()
    text = "Hello all\nA War - Blr\nA Kra - Mos\nA Gda - Xyzzy\n1: A Aus H\n"
    text += "\nRetreats:\nA War: Lvi\n\nWinter:\nBuild A War"
    back = game.call(None, "POST", "/check", {"power": "PO", "text": text})
    assert {line["status"] for line in back["lines"]} >= {"ok", "note", "illegal", "unreadable"}
    assert {line["ranked_for"] for line in back["lines"]} == {None, "R", "A"}
    assert "saved" not in back
    assert game.order("PO", text)["saved"]
    game.call("PO", "GET", "/orders/PO")
    assert len(checker.replies["get", GAME + "/orders/{power}"]) == 1


@pytest.mark.slow
def test_a_variant_that_cannot_be_loaded_is_described_by_its_fault(site):
    Checker(site)
    folder = site.folder / "variants" / "broken"
    folder.mkdir(parents=True)
    (folder / "variant.toml").write_text("name = ")
    described = site.call(site.admin, "GET", "/api/variants")
    assert list(described["broken"]) == ["fault"]
    assert described["classic"]["setups"]


@pytest.mark.parametrize("sample", ["game-v1.json", "game-v2.json"])
@pytest.mark.slow
def test_the_reports_of_a_saved_game_are_given_whole(site, sample):
    Checker(site)
    text = (SAMPLES / sample).read_text()
    saved = Game.from_json(text)
    base = "/api/games/" + site.call(site.admin, "POST", "/api/imports", json.loads(text))["id"]
    phases = [past["phase"] for past in site.call(None, "GET", f"{base}/phases")]
    assert phases
    for phase in phases:
        assert site.call(None, "GET", f"{base}/phases/{phase}")["report"] == saved.report(phase).to_dict()
