"""djLint's line length guides only its formatter, so the limit is checked here."""

from pathlib import Path

TEMPLATES = Path(__file__).parent.parent / "templates"
MAX_LINE_LENGTH = 120


def test_no_template_line_is_too_long():
    lengths = {
        f"{path.relative_to(TEMPLATES)}:{number}": len(line)
        for path in TEMPLATES.rglob("*.html")
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
    }
    assert lengths
    assert {place: length for place, length in lengths.items() if length > MAX_LINE_LENGTH} == {}
