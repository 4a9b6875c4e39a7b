"""Drives the system's Firefox and WebKitGTK, since Playwright drives only its own builds of those.

Both take WebDriver's commands: Firefox over its Marionette socket, and WebKitGTK over HTTP.
Both ask for reduced motion, so that the map does not glide from under a click.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import httpx
import pytest

LOOPBACK = "127.0.0.1"
PATIENCE = 90  # seconds, which a first start on a busy machine may need
QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,  # no DNS over HTTPS
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}
MIDDLE = """
  const box = document.querySelector(arguments[0])?.getBoundingClientRect();
  return box && {x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2)};
"""


def wait_for(find, what):
    """Return the first true value that `find` gives."""
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)
    return found


class Window:
    """A browser's one window. `send` takes a command's name and its arguments, and returns its value."""

    def __init__(self, send):
        self._send = send

    def open(self, url):
        self._send("Navigate", {"url": url})

    def run(self, script, *arguments):
        return self._send("ExecuteScript", {"script": script, "args": arguments})

    def wait_until(self, script, *arguments):
        return wait_for(lambda: self.run(script, *arguments), f"{script} {arguments}")

    def click(self, selector):
        """Press the mouse at the middle of an element."""
        spot = self.wait_until(MIDDLE, selector)
        steps = [{"type": "pointerMove", **spot}, *({"type": way, "button": 0} for way in ("pointerDown", "pointerUp"))]
        self._send("PerformActions", {"actions": [{"type": "pointer", "id": "mouse", "actions": steps}]})


@contextmanager
def firefox(folder):
    with _dead_end() as proxy_port:
        preferences = {**QUIET_FIREFOX, "marionette.port": 0, "ui.prefersReducedMotion": 1}
        preferences |= {"network.proxy.type": 1, "network.proxy.http": LOOPBACK, "network.proxy.ssl": LOOPBACK}
        preferences |= {"network.proxy.http_port": proxy_port, "network.proxy.ssl_port": proxy_port}
        lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items()]
        (folder / "user.js").write_text("".join(lines), encoding="utf-8")
        command = [_program("firefox-esr", "firefox"), "--headless", "--marionette", "--profile", folder]
        with _running(command, folder, MOZ_REMOTE_SETTINGS_DEVTOOLS="1"):  # or it ignores `services.settings.server`
            port_file = folder / "MarionetteActivePort"
            port = wait_for(lambda: port_file.exists() and port_file.read_text("utf-8"), "Firefox to start")
            with socket.create_connection((LOOPBACK, int(port)), PATIENCE) as line, line.makefile("rb") as replies:

                def send(name, arguments):
                    message = json.dumps([0, 0, f"WebDriver:{name}", arguments]).encode()
                    line.sendall(b"%d:%b" % (len(message), message))
                    *_, error, reply = _marionette_message(replies)
                    assert not error, error
                    return reply.get("value")

                _marionette_message(replies)  # its greeting
                send("NewSession", {})
                yield Window(send)


@contextmanager
def webkit(folder):
    routes = {"Navigate": "url", "ExecuteScript": "execute/sync", "PerformActions": "actions"}
    settings = folder / ".config/gtk-3.0/settings.ini"
    settings.parent.mkdir(parents=True)
    settings.write_text("[Settings]\ngtk-enable-animations=false\n", encoding="utf-8")
    with _dead_end() as proxy_port, _dead_end() as port:
        driver = [_program("WebKitWebDriver"), f"--host={LOOPBACK}", f"--port={port}"]
        proxy = f"{LOOPBACK}:{proxy_port}"
        wanted = {"proxy": {"proxyType": "manual", "httpProxy": proxy, "sslProxy": proxy, "noProxy": [LOOPBACK]}}
        with (
            _running([_program("xvfb-run"), "--auto-servernum", *driver], folder, WEBKIT_DISABLE_COMPOSITING_MODE="1"),
            httpx.Client(base_url=f"http://{LOOPBACK}:{port}", timeout=PATIENCE, trust_env=False) as client,
        ):

            def is_listening():
                with suppress(httpx.ConnectError):
                    return client.get("/status")

            def post(path, body):
                reply = client.post(path, json=body)
                assert reply.is_success, reply.text
                return reply.json()["value"]

            wait_for(is_listening, "WebKitGTK's driver to start")
            session = post("/session", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]
            yield Window(lambda name, arguments: post(f"/session/{session}/{routes[name]}", arguments))


def _marionette_message(replies):
    """Read one message, which is its length, a colon and JSON."""
    length = b""
    while (byte := replies.read(1)) != b":":
        assert byte, "Firefox has stopped"
        length += byte
    return json.loads(replies.read(int(length)))


@contextmanager
def _dead_end():
    """Hold a port that refuses every connection. As a browser's proxy, it keeps all requests on this machine.

    Linux lets a program that is told the number listen there, and gives the port to no other.
    """
    with socket.socket() as held:
        held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        held.bind((LOOPBACK, 0))
        yield held.getsockname()[1]


def _program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.fail(f"{names[0]} is not installed; ./run-tests --all installs it", pytrace=False)


@contextmanager
def _running(command, home, **variables):
    """Run a program with a home folder of its own, and afterwards end it with all that it started."""
    variables |= {"PATH": os.environ["PATH"], "HOME": str(home), "TMPDIR": str(home), "LANG": "C.UTF-8"}
    with subprocess.Popen(command, env=variables, start_new_session=True) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)
