"""What import-linter cannot say about where the code lives."""

import re

from tests.support.shared import ROOT

IMPORTS_A_TEST = re.compile(r"^\s*(from|import) tests\b[^#\n]*\btest_\w+", re.MULTILINE)


def test_no_file_imports_a_test():
    assert IMPORTS_A_TEST.search("from tests.game import test_cards")
    files = [f for top in ("tests", "benchmarks", "scripts") for f in (ROOT / top).rglob("*.py")]
    assert [f.name for f in files if IMPORTS_A_TEST.search(f.read_text("utf-8"))] == []
