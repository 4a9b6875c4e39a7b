"""Who may reach the variant editor, and the command that starts it."""

import json
import os
import re
import signal
import socket
import subprocess
import sys

import httpx
import pytest

from raspad.variants.folder import HOME
from raspad.variants.picture_file import MOST_BYTES
from raspad.web.editor.routes import router
from tests.support.editor import Page, contents, isle, picture

ROUTES = [(method, route.path) for route in router.routes for method in route.methods]


@pytest.fixture
def page(tmp_path):
    return Page(isle(tmp_path))


def test_only_the_empty_page_needs_no_secret(page):
    assert len(ROUTES) > 5
    for method, path in ROUTES:
        for token in ("", "Bearer wrong", f"Bearer {page.sitting.file_key}"):
            response = page.client.request(method, path, headers={"Authorization": token})
            assert response.status_code == (200 if path == "/" else 401), path
            assert "Isle" not in response.text and page.sitting.secret not in response.text
    assert page.sitting.secret not in json.dumps(page.state)


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.test:8000"},
        {"Origin": "http://other.test"},
        {"Origin": "http://127.0.0.1:9"},
        {"Origin": "null"},
    ],
)
def test_another_site_is_refused_even_with_the_secret(page, headers):
    for method, path in ROUTES:
        assert page.client.request(method, path, headers=headers).status_code == 403, path


def test_its_own_page_is_served_under_either_name(page):
    for host in ("127.0.0.1:8000", "localhost:8000"):
        response = page.client.get("/api/editor", headers={"Host": host, "Origin": f"http://{host}"})
        assert response.is_success and "frame-ancestors 'none'" in response.headers["content-security-policy"]


def test_limits_and_malformed_requests(page):
    assert "at most 10,000,000 bytes" in page.load(bytes(MOST_BYTES + 1), 413)
    assert page.load(picture() + bytes(1_000_000))["picture"]
    assert page.client.post("/api/editor/undo", content=bytes(1_000_000)).status_code == 413
    assert "point" in page.do("place", 422, location="Nor", point=[1])
    assert "'paint'" in page.do("paint", 422)
    body = json.dumps({"revision": page.state["revision"], "command": {"kind": "add_power", "name": "\ud800ab"}})
    response = page.client.post("/api/editor/commands", content=body, headers={"Content-Type": "application/json"})
    assert response.status_code == 422


@pytest.mark.slow
def test_the_command_serves_a_folder_until_it_is_stopped(tmp_path):
    folder = isle(tmp_path / "classic")  # a folder wins over the bundled variant of its name
    (tmp_path / "mine.png").write_bytes(picture())
    command = [sys.executable, "-m", "raspad", "variant", "edit", "classic", "--picture", "mine.png"]
    environment = {**os.environ, "BROWSER": "echo opened %s"}
    with subprocess.Popen(command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            process.stdout.readline()
            link = process.stdout.readline().strip()
            assert process.stdout.readline() == f"opened {link}\n"
            url, secret = re.fullmatch(r"(http://127\.0\.0\.1:\d+)/#(\S+)", link).groups()
            with httpx.Client(base_url=url, timeout=30, trust_env=False) as client:
                state = client.get("/api/editor", headers={"Authorization": f"Bearer {secret}"}).json()
                assert state["name"] == "Isle" and client.get(state["picture"]).content == picture()
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 0
        finally:
            process.kill()
    assert contents(folder)["map.png"] == picture()


def test_the_command_says_what_to_do_instead(raspad, tmp_path):
    assert "raspad variant copy dissolution my-board" in raspad("variant edit dissolution", 1)
    assert "edit a copy" in raspad(f"variant edit {HOME / 'classic'}", 1)
    assert "raspad variant import FILE.map nowhere" in raspad("variant edit nowhere", 1)
    before = contents(isle(tmp_path / "isle"))
    assert "not a PNG or JPEG" in raspad("variant edit isle --picture isle/board.toml", 1)
    assert "already exists" in raspad("variant edit isle --new", 1)
    assert "cannot read gone.png" in raspad("variant edit isle --picture gone.png", 1)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "try another --port" in raspad(f"variant edit isle --port {taken.getsockname()[1]}", 1)
    assert "No border has changed" in raspad("variant corrections isle")
    assert contents(tmp_path / "isle") == before
