"""Cuts the fonts that PNGs are drawn with from Roboto Condensed, and lists the characters that they hold.

Usage: python tools/subset_fonts.py FOLDER

FOLDER holds RobotoCondensed-Regular.ttf and RobotoCondensed-Bold.ttf, as in Debian's fonts-roboto-unhinted.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

from raspad.draw import style

SOURCES = {"png-sans.ttf": "RobotoCondensed-Regular.ttf", "png-sans-bold.ttf": "RobotoCondensed-Bold.ttf"}
# Latin, modifier letters and accents, Greek, Cyrillic, Vietnamese, punctuation, and a few signs.
RANGES = "20-7E,A0-24F,259,2B9-2BF,300-30C,370-52F,1E00-1EFF,2010-2027,2030-203A,20AC,2116,2122,2212,FFFD"


def main(folder: Path) -> None:
    covered = []
    for target, source in SOURCES.items():
        font = TTFont(folder / source, recalcTimestamp=False)
        subsetter = subset.Subsetter(subset.Options(layout_features=[], hinting=False))
        subsetter.populate(unicodes=subset.parse_unicodes(RANGES))
        subsetter.subset(font)
        font.save(style.FONTS / target)
        covered.append(set(font.getBestCmap()))
    characters = "".join(map(chr, sorted(set.intersection(*covered))))
    style.PNG_CHARACTERS.write_text(f"{characters}\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
