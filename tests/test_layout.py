"""The tests' own layout: what they share is in tests/support, and their folders follow those of the source."""

import re

from tests.support.files import ROOT

TESTS = ROOT / "tests"
IMPORT_OF_A_TEST_FILE = re.compile(r"^\s*(?:from|import) [^(\n]*(?:\([^)]*)?\btest_\w+", re.MULTILINE)


def test_no_file_imports_a_test_file():
    found = {path: IMPORT_OF_A_TEST_FILE.findall(path.read_text(encoding="utf-8")) for path in TESTS.rglob("*.py")}
    assert {str(path.relative_to(ROOT)): imports for path, imports in found.items() if imports} == {}


def test_each_folder_of_tests_is_named_after_one_of_the_source():
    folders = {path.parent.relative_to(TESTS) for path in TESTS.rglob("test_*.py")}
    assert {str(folder) for folder in folders if not (ROOT / "src/raspad" / folder).is_dir()} == {"browser"}
