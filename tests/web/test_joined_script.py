"""A game page's modules, joined into one script."""

from graphlib import CycleError

import pytest

from raspad.web.pages import assets
from raspad.web.pages.joined_script import joined
from tests.support.hosting import LocalSite


def test_each_module_comes_once_after_its_imports_and_without_its_comments(tmp_path):
    (tmp_path / "a.js").write_text('// About a.\n/**\n * Its address.\n */\nexport const url = "http://a/*";\n')
    (tmp_path / "b.js").write_text('import * as a from "./a.js";\nexport async function b() {}\n')
    (tmp_path / "main.js").write_text('import "./b.js";\nimport { url as link } from "./a.js";\n')
    lines = [line for line in joined(tmp_path / "main.js").splitlines() if not line.startswith(f"// {tmp_path.name}/")]
    assert " ".join(lines) == (
        'const $module0 = (() => { const url = "http://a/*"; return { url }; })(); '
        "const $module1 = (() => { const a = $module0; async function b() {} return { b }; })(); "
        "const $module2 = (() => { const {} = $module1; const { url: link } = $module0; return {  }; })();"
    )


@pytest.mark.parametrize("line", ["export let a;", "export default 1;", 'import a from "./a.js";', "f(import.meta);"])
def test_a_form_whose_meaning_would_change_is_refused(tmp_path, line):
    (tmp_path / "main.js").write_text(line + "\n")
    with pytest.raises(ValueError, match=r"main\.js cannot be joined"):
        joined(tmp_path / "main.js")


def test_a_cycle_is_refused(tmp_path):
    (tmp_path / "a.js").write_text('import "./b.js";\n')
    (tmp_path / "b.js").write_text('import "./a.js";\n')
    with pytest.raises(CycleError):
        joined(tmp_path / "a.js")


def test_a_games_page_needs_one_script(tmp_path):
    site = LocalSite(tmp_path)
    page = site.client.get(site.create().made["public"]).text
    assert page.count(".js") == 1
    assert f'src="{assets.ROOT}/game.js"' in page
    assert "class Game " in site.client.get(f"{assets.ROOT}/game.js").text
    assert "class MyGames " in site.client.get(f"{assets.ROOT}/front.js").text
