"""A PNG draws Latin, Greek and Cyrillic names, and says so when it cannot draw a character."""

import io
import unicodedata
from pathlib import Path

import pytest
from fontTools.ttLib import TTFont
from PIL import Image

from raspad.draw import style
from raspad.draw.png import MARK, with_undrawable_marked
from raspad.draw.svg import document, text, to_png
from tests.support.editor import BOARD, isle

SIZE = (600, 80)


def picture(words, **looks):
    return document(text(words, (300, 50), 40, **looks), SIZE, "", fonts=False)


@pytest.mark.parametrize("looks", [{}, {"font_weight": 700}, {"font_family": style.SERIF, "font_style": "italic"}])
def test_each_letter_has_a_shape_of_its_own(looks):
    letters = "ЖїЂҚΩέệ"
    drawn = [to_png(picture(f"A {letter}", **looks)) for letter in letters]
    assert len(set(drawn)) == len(letters)
    assert {Image.open(io.BytesIO(png)).size for png in drawn} == {SIZE}


def test_the_list_of_characters_is_true_of_the_fonts():
    listed = set(map(ord, style.PNG_CHARACTERS.read_text(encoding="utf-8").removesuffix("\n")))
    for file in ("png-sans.ttf", "png-sans-bold.ttf"):
        assert TTFont(style.FONTS / file).getBestCmap().keys() == listed
    assert all(TTFont(style.FONTS / file).getBestCmap().keys() <= listed for file in style.FACES)


def test_other_characters_are_marked_and_named_under_the_picture():
    marked, note = with_undrawable_marked(picture("Tokyo <東京>"))
    assert marked == picture(f"Tokyo <{MARK}{MARK}>") and "U+4EAC, U+6771" in note
    png = Image.open(io.BytesIO(to_png(picture("東京"))))
    assert png.height > SIZE[1] and len(png.crop((0, SIZE[1], png.width, png.height)).getcolors(10**6)) > 2


def test_separate_accents_and_invisible_characters_need_no_note():
    typed = unicodedata.normalize("NFD", "Київ\u200b\u2009Hà Nội")
    assert with_undrawable_marked(picture(typed)) == (picture("Київ Hà Nội"), "")


@pytest.mark.parametrize(("name", "is_noted"), [("Москва", False), ("東京", True)])
def test_the_command_says_so_too(raspad, name, is_noted):
    isle(Path("isle"), board=BOARD.replace("Midland", name))
    variant = Path("isle/variant.toml")
    variant.write_text(variant.read_text().replace('"Isle"', f'"{name}"'), encoding="utf-8")
    raspad("new game.json --variant isle")
    assert ("A PNG cannot show" in raspad("map game.json -o map.png")) == is_noted
