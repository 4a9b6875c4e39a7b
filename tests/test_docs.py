import doctest
import re
from pathlib import Path

from raspad import Game

ROOT = Path(__file__).parents[1]


def test_the_python_examples_run():
    failed, tried = doctest.testfile(str(ROOT / "docs" / "python.md"), module_relative=False, encoding="utf-8")
    assert tried > 5 and not failed


def test_the_example_of_a_favor_setup_is_valid():
    (line,) = re.findall(r"`(PO N1\w .*?)`", (ROOT / "docs" / "running-a-game.md").read_text(encoding="utf-8"))
    assert Game.new(favor=line).position.to_dict()["embassies"]["PO"] == sorted(line.split()[1:])


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_between_pages_lead_somewhere():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text(encoding="utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), (page, path)
            if anchor:
                assert anchor in anchors(target), (page, anchor)
