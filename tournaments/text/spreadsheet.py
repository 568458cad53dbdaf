"""CSV that a spreadsheet opens without running or reinterpreting any cell."""

import csv
import io
import re
from collections.abc import Iterable
from decimal import Decimal

Cell = str | int | float | Decimal | None

_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]|'*[\t\r\n]")
# Results such as 1-0 and 1/2 would become dates, as would "May 12"; 007 would lose its zeros.
# A plain number, or a date such as 2012-04-23, still reads the same afterwards.
_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_AUTO_CONVERTED = re.compile(
    r"(?!(?:\d+|\d{4}-\d\d-\d\d)$)(?=\D*\d)[-\d .,:/%()$€£]+|0\d+|\d{12,}|\d+[eE]\d+"
    rf"|(?i:true|false)|{_MONTH}[- ]\d{{1,4}}|\d\d?[- ]{_MONTH}|\d\d? ?(?i:am?|pm?)"
)
_QUOTED = re.compile(r'="([^"]*)"')


def csv_text(
    rows: Iterable[Iterable[Cell]], *, line_end: str = "\r\n", semicolons: bool = False
) -> str:
    """Text cells stay text; pass numbers as numbers.

    Set `semicolons` for locales that write 2½ as 2,5: Excel there expects a decimal comma, and
    semicolons between the cells.
    """
    output = io.StringIO()
    writer = csv.writer(output, lineterminator=line_end, delimiter=";" if semicolons else ",")
    writer.writerows([_cell_text(cell, semicolons) for cell in row] for row in rows)
    return output.getvalue()


def csv_bytes(rows: Iterable[Iterable[Cell]], *, semicolons: bool = False) -> bytes:
    """For a download: Excel needs the byte-order mark to read UTF-8."""
    return csv_text(rows, semicolons=semicolons).encode("utf-8-sig")


def unescape_cell(cell: str) -> str:
    """The original text of a cell that `csv_text` escaped."""
    if cell.startswith("'") and _FORMULA.match(cell):
        return cell[1:]
    quoted = _QUOTED.fullmatch(cell)
    return quoted[1] if quoted else cell


def _cell_text(cell: Cell, decimal_comma: bool) -> str:
    if cell is None:
        return ""
    if isinstance(cell, str):
        return _protected(cell)
    return str(cell).replace(".", ",") if decimal_comma else str(cell)


def _protected(text: str) -> str:
    if _FORMULA.match(text):
        return "'" + text
    # An apostrophe would show beside every result; this formula shows only its digits.
    return f'="{text}"' if _AUTO_CONVERTED.fullmatch(text) else text
