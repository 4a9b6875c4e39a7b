"""The styles avoid what an older Safari would drop."""

import re

from tests.support.files import ROOT


def test_a_text_decoration_names_only_its_line():
    """Safari before 26.2 drops the shorthand if it has a style, a colour or a thickness."""
    files = [path for ending in ("css", "html", "js", "py", "svg") for path in (ROOT / "src").rglob(f"*.{ending}")]
    shorthand = re.compile(r"""text-decoration\s*:\s*([^;}"']+)""")
    used = {value.strip() for path in files for value in shorthand.findall(path.read_text("utf-8"))}
    assert used
    assert used <= {"none", "underline", "line-through", "inherit"}
