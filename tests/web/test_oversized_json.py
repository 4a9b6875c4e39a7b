"""Every command and route that takes JSON refuses what is too deep, too long or too dense, and says why."""

import gzip
from pathlib import Path

import pytest

from tests.support.hosting import LocalSite

BAD_JSON = {
    "objects": ('{"a":' * 2_000 + "1" + "}" * 2_000, "nested at most 64 deep"),
    "lists that Python reads": ("[" * 500 + "]" * 500, "nested at most 64 deep"),
    "number": ('{"version": ' + "9" * 5_000 + "}", "at most 100 digits"),
}
DENSE = "[" + "[]," * 1_600_000 + "[]]"


@pytest.mark.parametrize("command", ["status in.json", "import in.json g.json", "new g.json --position in.json"])
@pytest.mark.parametrize("kind", BAD_JSON)
def test_a_command_refuses_it(raspad, command, kind):
    text, words = BAD_JSON[kind]
    Path("in.json").write_text(text)
    assert words in raspad(command, 1)


@pytest.mark.parametrize(("text", "words"), [(DENSE, "3,000,000 values"), ("0\n" * 100_001, "100,000 games")], ids=len)
@pytest.mark.slow
def test_a_small_archive_of_very_many_values_is_refused(raspad, text, words):
    Path("in.gz").write_bytes(gzip.compress(text.encode()))
    assert words in raspad("import in.gz g.json", 1)


def test_an_uploaded_game_file_is_refused(tmp_path):
    site = LocalSite(tmp_path)
    headers = {"Authorization": f"Bearer {site.admin}", "Content-Type": "application/json"}
    for text, words in [*BAD_JSON.values(), (DENSE, "3,000,000 values")]:
        response = site.client.post("/api/imports", content=text, headers=headers)
        assert response.is_client_error and words in response.json()["detail"]
