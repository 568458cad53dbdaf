import ast
import sys

from tests.chesshost.processes import ROOT


def test_the_rules_import_only_the_standard_library():
    imported = set()
    for path in (ROOT / "pairing").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module)
    assert {name.split(".")[0] for name in imported} - sys.stdlib_module_names == {"pairing"}
