"""Joins a page's modules into one script, since a hundred requests take seconds on a slow line.

Each module becomes a function that returns its exports. That keeps the meaning of the few forms of `import` and
`export` that the pages use. Any other form, or a cycle, is refused.
"""

import os
import re
from graphlib import TopologicalSorter
from pathlib import Path

_IMPORT = re.compile(r'^import (?:(?:\* as (?P<whole>\w+)|(?P<names>\{[^}]*\})) from )?"(?P<file>.*)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async function|function|class|const) ([\w$]+))", re.MULTILINE)
_OTHER_FORM = re.compile(r"^(?:import|export|await)\b.*|\bimport(?:\.meta|\().*", re.MULTILINE)
# A comment that has its lines to itself. Comments are a third of what would be sent.
_COMMENT = re.compile(r"^ *(?://.*|/\*(?:[^*]|\*(?!/))*\*/)\n", re.MULTILINE)
_TYPE_CAST = re.compile(r"/\*\* @type .*?\*/")


def in_running_order(entry: Path) -> list[Path]:
    """List a module and all that it imports, each after its own imports, as a browser would run them."""
    imports: dict[Path, list[Path]] = {}
    ordered: list[Path] = []

    def visit(path: Path) -> None:
        imports[path] = [_imported(path, found) for found in _IMPORT.finditer(path.read_text("utf-8"))]
        for each in imports[path]:
            if each not in imports:
                visit(each)
        ordered.append(path)

    visit(entry)
    TopologicalSorter(imports).prepare()  # raises for a cycle
    return ordered


def joined(entry: Path) -> str:
    """Return one module that does what `entry` and its imports do."""
    variables = {path: f"$module{number}" for number, path in enumerate(in_running_order(entry))}
    return "".join(_as_function(path, variables) for path in variables)


def _imported(importer: Path, found: re.Match[str]) -> Path:
    return Path(os.path.normpath(importer.parent / found["file"]))


def _as_function(path: Path, variables: dict[Path, str]) -> str:
    def as_constant(found: re.Match[str]) -> str:
        names = found["whole"] or re.sub(r"\s+as\s+", ": ", found["names"] or "{}")
        return f"const {names} = {variables[_imported(path, found)]};"

    source = _TYPE_CAST.sub("", _COMMENT.sub("", path.read_text("utf-8")))
    exports = ", ".join(_EXPORT.findall(source))
    body = _EXPORT.sub("", _IMPORT.sub(as_constant, source))
    if other := _OTHER_FORM.search(body):
        raise ValueError(f"{path.name} cannot be joined to other modules, because of: {other[0]}")
    heading = f"// {path.parent.name}/{path.name}"
    return f"{heading}\nconst {variables[path]} = (() => {{\n{body}return {{ {exports} }};\n}})();\n"
