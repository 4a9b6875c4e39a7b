from xml.etree import ElementTree

from raspad.draw.svg import tag


def test_any_character_in_an_attribute_stays_text():
    for code in (*range(0x250), 0xD800, 0xFFFF):
        words = f"a{chr(code)}b"
        read = ElementTree.fromstring(tag("g", id=words)).attrib
        assert read in ({"id": words}, {"id": "a b"}), code
