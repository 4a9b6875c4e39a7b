import pytest

from raspad.hosting.notices import maps
from tests.support.notified import NoticeSite
from tests.support.stand_ins import mail_server, web_services


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.setattr(maps, "draw", lambda turn: {"map.png": b"quick"})
    with web_services() as services, mail_server() as mailbox:
        yield NoticeSite(tmp_path, services, mailbox)
