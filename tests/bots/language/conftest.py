import pytest

from tests.support.language_model import StandIn


@pytest.fixture
def server(monkeypatch):
    """A stand-in that answers well, at the address that a model takes by default."""
    with StandIn() as stand_in:
        monkeypatch.setenv("OPENAI_BASE_URL", stand_in.url)
        monkeypatch.delenv("OPENAI_API_KEY", raising=False)
        yield stand_in
