"""Rules about the source that no linter holds."""

import ast
from collections import defaultdict

from tests.support.shared import ROOT


def type_names(path):
    """Its classes and type aliases."""
    for node in ast.parse(path.read_text("utf-8")).body:
        if isinstance(node, ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            name = ast.unparse(node.targets[0] if isinstance(node, ast.Assign) else node.target)
            if name.isidentifier() and name.lstrip("_")[0].isupper() and not name.isupper():
                yield name


def test_no_type_name_is_defined_twice():
    places = defaultdict(list)
    for package in ("bot", "cogs", "euchre", "storage"):
        for path in (ROOT / package).rglob("*.py"):
            for name in type_names(path):
                places[name].append(str(path.relative_to(ROOT)))
    assert len(places) > 200
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == {}


def test_no_cog_opens_a_transaction_or_wakes_a_message():
    called = {
        (path.name, node.attr)
        for path in (ROOT / "cogs").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Attribute)
    }
    assert ("night.py", "seat_round") in called
    assert not {each for each in called if each[1] in ("transaction", "batch", "fetch", "wake")}
