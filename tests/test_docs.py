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
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text(encoding="utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), (page, path)
            if anchor:
                assert anchor in anchors(target), (page, anchor)
