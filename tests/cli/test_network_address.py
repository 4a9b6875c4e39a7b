"""The address and the QR code that `serve` prints. Adapters are stand-ins, and only loopback is ever listened on."""

import gc
import re
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import ifaddr
import pytest
import segno
from click.testing import CliRunner

from raspad.cli.server import serve
from raspad.cli.server.network import reachable_at

LAPTOP = {
    "lo": ["127.0.0.1", "::1"],
    "virbr0": ["192.168.122.1"],
    "eth0": ["169.254.3.4", "93.184.216.34"],
    "wlan0": ["10.0.0.7", "fe80::7", "fd00::7"],
}
HALVES = {"█": (0, 0), "▀": (0, 1), "▄": (1, 0), " ": (1, 1)}  # whether a character's top and bottom are dark


def have_adapters(monkeypatch, adapters):
    found = [
        ifaddr.Adapter(name, name, [ifaddr.IP((ip, 0, 0) if ":" in ip else ip, 24, name) for ip in addresses])
        for name, addresses in adapters.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)


@pytest.fixture
def printed(monkeypatch, tmp_path):
    """Starts `serve` with no socket and no server, and returns what it prints."""

    @contextmanager
    def listen(host, port):
        yield SimpleNamespace(getsockname=lambda: (host, port))

    def start(adapters, *options):
        have_adapters(monkeypatch, adapters)
        result = CliRunner().invoke(serve.serve, ["--data", str(tmp_path), *options], catch_exceptions=False)
        return result.output

    monkeypatch.setattr(serve, "_listen", listen)
    monkeypatch.setattr("raspad.web.running.run", lambda *_: None)
    monkeypatch.setattr(sys, "setswitchinterval", lambda _: None)
    monkeypatch.setattr(gc, "set_threshold", lambda *_: None)
    return start


def code_in(output):
    rows = [line[2:] for line in output.splitlines() if re.search("[█▀]", line)]
    return [[HALVES[each][half] for each in row] for row in rows for half in (0, 1)][:-1]


def code_of(url):
    return [list(row) for row in segno.make_qr(url).matrix_iter()]


def test_a_real_local_network_comes_first_and_a_public_address_never(monkeypatch):
    have_adapters(monkeypatch, LAPTOP)
    assert reachable_at("0.0.0.0") == ["10.0.0.7", "192.168.122.1", "127.0.0.1"]
    assert reachable_at("::") == ["fd00::7", "::1"]
    assert reachable_at("192.168.122.1") == ["192.168.122.1"]


@pytest.mark.parametrize("host", ["0.0.0.0", "10.0.0.7"])
def test_the_code_opens_the_front_page_and_holds_no_secret(printed, host):
    output = printed(LAPTOP, "--host", host)
    assert re.search(r"http://10\.0\.0\.7:8000/#\S+", output)
    assert code_in(output) == code_of("http://10.0.0.7:8000/")


def test_the_code_opens_the_public_address_if_there_is_one(printed):
    output = printed(LAPTOP, "--host", "0.0.0.0", "--public-url", "https://raspad.test")
    assert code_in(output) == code_of("https://raspad.test/")


@pytest.mark.parametrize(("adapters", "host"), [(LAPTOP, "127.0.0.1"), ({"lo": ["127.0.0.1"]}, "0.0.0.0")])
def test_there_is_no_code_for_an_address_that_no_phone_reaches(printed, adapters, host):
    output = printed(adapters, "--host", host)
    assert "http://127.0.0.1:8000/#" in output and code_in(output) == []
