import doctest
import importlib
import inspect
import re
import typing
from pathlib import Path

import pytest

from raspad import Game, Vote
from raspad.bots import view_for
from tests.support.files import ROOT

DOCS = ROOT / "docs"
PAGES = {page.name: page.read_text(encoding="utf-8") for page in sorted(DOCS.glob("*.md"))}
PUBLIC_MODULES = ("raspad", "raspad.bots", "raspad.bots.simulation", "raspad.env", "raspad.variants")


@pytest.mark.parametrize("page", [name for name, text in PAGES.items() if ">>>" in text])
def test_the_python_examples_run(page):
    failed, tried = doctest.testfile(str(DOCS / page), module_relative=False, encoding="utf-8")
    assert tried and not failed


def names_in(text):
    """The name that each piece of inline code begins with: `Game.load(path)` gives `load`."""
    prose = re.sub(r"(?s)```.*?```", "", text)
    return {re.match(r"[\w.]*", code)[0].rpartition(".")[2] for code in re.findall(r"`(.+?)`", prose)}


@pytest.mark.parametrize("module", PUBLIC_MODULES)
def test_the_python_reference_has_every_public_name(module):
    assert set(importlib.import_module(module).__all__) - names_in(PAGES["python.md"]) == set()


@pytest.mark.parametrize("heading", ["Game", "ReadBack", "Report", "View"])
def test_the_python_reference_has_every_public_member(heading):
    game = Game.new("classic")
    examples = {"ReadBack": game.check("A Par H", "France"), "Report": game.copy().judge()}
    examples |= {"Game": game, "View": view_for(game, "France")}
    members = {name for name in dir(examples[heading]) if not name.startswith("_")}
    section = PAGES["python.md"].partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    assert members - names_in(section) == set()


def test_help_can_show_how_to_make_a_vote():
    assert list(inspect.signature(Vote).parameters) == list(typing.get_type_hints(Vote)) == ["points", "order"]


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert set(re.findall(r"\(docs/([\w-]+\.md)\)", readme.partition("## The manual")[2])) == set(PAGES)


def test_the_example_of_a_favor_setup_is_valid():
    (line,) = re.findall(r"`(PO N1\w .*?)`", PAGES["postal-game.md"])
    assert Game.new(favor=line).position.to_dict()["embassies"]["PO"] == sorted(line.split()[1:])


def test_the_readmes_first_steps_work(raspad):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    blocks = re.findall(r"(?s)```(\w+)\n(.*?)```", readme)
    Path("orders.txt").write_text(dict(blocks)["text"])
    Path("my_bot.py").write_text(dict(blocks)["python"])
    commands = [line.removeprefix("raspad ") for kind, block in blocks if kind == "sh" for line in block.splitlines()]
    said = "".join(raspad(command.replace("--games 10 --years 3", "--games 1 --years 1")) for command in commands)
    assert "2: A Aus S A War - Pra" in said and "The challenger" in said
    assert Game.load("game.json").phase != "S1992M" and Path("map.png").exists()


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_between_pages_lead_somewhere():
    for page in (ROOT / "README.md", *DOCS.glob("*.md")):
        for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text(encoding="utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), (page, path)
            if anchor:
                assert anchor in anchors(target), (page, anchor)
