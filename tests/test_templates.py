from pathlib import Path

import pytest
from django.template import Context, Template

from tests import undefined_variables

TEMPLATES = Path(__file__).parent.parent / "templates"
MAX_LINE_LENGTH = 120


def test_no_template_line_is_too_long():
    """djLint's line length guides only its formatter, so the limit is checked here."""
    lengths = {
        f"{path.relative_to(TEMPLATES)}:{number}": len(line)
        for path in TEMPLATES.rglob("*.html")
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
    }
    assert lengths
    assert {place: length for place, length in lengths.items() if length > MAX_LINE_LENGTH} == {}


@pytest.mark.parametrize(
    ("source", "faults"),
    [
        ("{{ missing }}", 1),
        ("{{ missing|upper }}", 1),
        ("{% with other=missing %}{% endwith %}", 1),
        ("{% for claim in claims %}{{ claim.text }}{% endfor %}", 1),
        ("{% if claims and name.misspelt %}{% endif %}", 1),
        ("{% blocktranslate %}{{ missing }}{% endblocktranslate %}", 1),
        ("{{ name }}{% if missing %}{% endif %}{{ missing|default:name }}", 0),
    ],
)
def test_an_undefined_variable_is_noticed(source, faults):
    Template(source).render(Context({"name": "Ana", "claims": {"10": None}}))
    noticed = len(undefined_variables.found)
    undefined_variables.found.clear()
    assert noticed == faults
