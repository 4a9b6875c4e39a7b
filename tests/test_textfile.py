import pytest

from raspad import RaspadError
from raspad.model.errors import TooLargeError
from raspad.textfile import decode, read_text

TEXTS = ["", "waive", "A War H\n", "A War \u2013 Pra", "Türkiye:\nF Ank - Bla\n", "charset=cp1252\nA München - Köln\n"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_short_texts_however_they_were_saved(encoding, newline):
    for text in TEXTS:
        assert decode(text.replace("\n", newline).encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_is_not_part_of_the_text(encoding):
    assert decode("\ufeffA War H".encode(encoding)) == "A War H"


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_waive_in_utf_16_is_not_read_as_chinese(encoding):
    """charset-normalizer read it so before 3.5."""
    assert decode("waive".encode(encoding)) == "waive"


def test_bytes_that_are_no_text():
    with pytest.raises(RaspadError, match="the map cannot be read as text"):
        decode(bytes(range(256)), "the map")


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_short_unmarked_utf_16_with_an_invisible_character_asks_for_utf_8(encoding):
    with pytest.raises(RaspadError, match="save it as plain text, in UTF-8"):
        decode("Poland:\nA\u00a0War \u2013 P\u200bra\nA Gda \u2014 Poz\n".encode(encoding))


def test_the_limit(tmp_path):
    file = tmp_path / "orders.txt"
    file.write_bytes(b"A War H")
    assert read_text(file, limit=7) == "A War H"
    with pytest.raises(TooLargeError):
        read_text(file, limit=6)


@pytest.mark.parametrize("text", ["$board", "$talk\n"])
def test_a_short_plain_text_is_not_taken_for_utf_16(text):
    assert decode(text.encode()) == text
