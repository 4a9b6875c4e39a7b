"""The stand-ins report a request that breaks a service's rules, but not one whose sender was killed."""

import socket

import pytest

from tests.support.stand_ins import LOOPBACK, web_services

HEAD = b"POST /api/webhooks/1/token HTTP/1.1\r\nHost: discord.com\r\nContent-Length: 2\r\n\r\n"
REQUEST = HEAD + b"{}"


def send_and_hang_up(services, sent):
    """Gives the reply."""
    with socket.create_connection((LOOPBACK, services.server_port)) as connection:
        connection.sendall(sent)
        connection.shutdown(socket.SHUT_WR)
        with connection.makefile("rb") as reply:
            return reply.read()


@pytest.mark.parametrize("sent", [HEAD[: HEAD.index(b"Content-Length")], HEAD, REQUEST[:-1]])
def test_a_request_that_was_cut_short_is_dropped(sent):
    with web_services() as services:
        assert send_and_hang_up(services, sent) == b""
        assert services.calls == []


def test_a_whole_request_that_breaks_a_rule_fails_the_test_with_its_cause():
    with pytest.raises(ExceptionGroup) as raised, web_services() as services:
        send_and_hang_up(services, REQUEST)
    assert raised.group_contains(KeyError, match="wait")


def test_a_chunked_request_is_not_taken_for_one_cut_short():
    chunked = HEAD.replace(b"Content-Length: 2", b"Transfer-Encoding: chunked") + b"0\r\n\r\n"
    with pytest.raises(ExceptionGroup), web_services() as services:
        send_and_hang_up(services, chunked)
