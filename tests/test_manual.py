import doctest
import re
from pathlib import Path

import pytest

import pairing

ROOT = Path(__file__).parent.parent


@pytest.mark.parametrize("page", ["README.md", "docs/library.md"])
def test_the_examples_run_as_printed(page):
    failed, tried = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert tried > 0
    assert failed == 0


def test_every_public_name_is_in_the_manual():
    page = (ROOT / "docs/library.md").read_text(encoding="utf-8")
    assert [name for name in pairing.__all__ if not re.search(rf"`{name}[`(]", page)] == []
