"""Hosting's face as any shell meets it, with no HTTP: the roles, and the log of the GM's looks."""

import ast
from contextlib import closing
from pathlib import Path

import pytest

import raspad
from raspad import Game
from raspad.hosting import (
    Answer,
    Caller,
    ConflictError,
    ForbiddenError,
    GameRequest,
    Host,
    NamedEdit,
    Settings,
    WrongLinkError,
)

# The host's own ways into the database, and what a visit holds. They check no role.
PAST_THE_FACE = {
    "reading",
    "writing",
    "rehearsing",
    "repository",
    "repository_reading",
    "repository_writing",
    "_hosted",
}


@pytest.fixture
def table(tmp_path):
    """Give a new game's id, the owner's power, and a caller for each role."""
    with closing(Host(tmp_path)) as host:
        admin = Caller(host, host.new_admin_secret())
        made = admin.as_admin().add_game(GameRequest(Game.new("classic"), "Test", Settings()))
        first, second, *_ = made.seats
        secrets = {"spectator": None, "owner": first.secret, "rival": second.secret, "gm": made.gm_secret}
        yield made.id, first.powers[0], {role: Caller(host, secret) for role, secret in secrets.items()}


def looks(game_id, caller):
    with caller.visit(game_id) as visit:
        return [event.text for event in visit.events() if "looked" in event.text]


def test_a_shell_gets_questions_as_values_and_answers_one(table):
    game_id, power, callers = table
    with callers["owner"].orders_of(game_id, power) as orders:
        orders.submit("S1901M", "Vie - Gal or Boh")
        [(asked, question)] = orders.questions().items()
        assert question.readings == ["A Vie - Gal", "A Vie - Boh"]
        orders.edit_sheet([NamedEdit("1", "a shell", "S1901M", Answer(asked, question.readings[1]))])
        assert not orders.questions() and orders.on_file().read_back.orders == ["A Vie - Boh"]


def test_each_way_into_a_game_admits_just_its_roles(table):
    game_id, power, callers = table
    ways = [
        (lambda caller: caller.visit(game_id), {"spectator", "owner", "rival", "gm"}),
        (lambda caller: caller.as_member(game_id), {"owner", "rival", "gm"}),
        (lambda caller: caller.orders_of(game_id, power), {"owner", "gm"}),
        (lambda caller: caller.as_gm(game_id), {"gm"}),
        (lambda caller: caller.as_manager(game_id), {"gm"}),
    ]
    for way, roles in ways:
        admitted = set()
        for role, caller in callers.items():
            try:
                with way(caller):
                    admitted.add(role)
            except (ForbiddenError, WrongLinkError):
                pass
        assert admitted == roles


def test_the_gms_look_stays_logged_when_the_command_is_refused(table):
    game_id, power, callers = table
    with callers["owner"].orders_of(game_id, power) as orders:
        orders.submit("S1901M", "All hold")
    assert looks(game_id, callers["spectator"]) == []
    with pytest.raises(ConflictError), callers["gm"].orders_of(game_id, power) as orders:
        orders.submit("F1901M", "All hold")
    assert len(looks(game_id, callers["spectator"])) == 1


def test_no_shell_reaches_past_the_face():
    package = Path(raspad.__file__).parent
    files = [file for shell in ("web", "cli") for file in (package / shell).rglob("*.py")]
    found = [
        f"{file.name}:{node.lineno} uses {node.attr}"
        for file in files
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.Attribute) and node.attr in PAST_THE_FACE
    ]
    assert files and found == []
