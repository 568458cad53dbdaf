"""A program that turns a workbook on standard input into JSON: [[sheet name, TSV], ...].

It runs apart from the server because calamine allocates a sheet's whole range before it can be
asked the size, and aborts the process when that fails. It imports nothing of ours, to start fast.
"""

import contextlib
import datetime
import io
import json
import re
import sys
import zipfile
from xml.etree import ElementTree

TOO_LARGE = 3
HAS_PASSWORD = 4
NO_READER = 5
_MEMORY = 512 * 1024 * 1024


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(ValueError, OSError):  # macOS refuses
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))


def _with_errors_as_text(data: bytes) -> io.BytesIO:
    """Calamine gives an empty cell for errors such as #REF!, which would pass for "unrated"."""
    if not data.startswith(b"PK"):
        return io.BytesIO(data)
    output = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(output, "w") as copy:
        for name in source.namelist():
            part = source.read(name)
            is_sheet = name.startswith("xl/worksheets/")
            copy.writestr(name, part.replace(b' t="e"', b' t="str"') if is_sheet else part)
    output.seek(0)
    return output


def _struck_cells(data: bytes) -> dict[str, set[tuple[int, int]]]:
    """By sheet, the row and column of an XLSX file's struck cells. Calamine reads no formats."""
    if not data.startswith(b"PK"):
        return {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/styles.xml" not in archive.namelist():
            return {}

        def find(part: str, path: str) -> list[ElementTree.Element]:
            return ElementTree.fromstring(archive.read("xl/" + part)).findall(path)

        fonts = {
            str(number)
            for number, font in enumerate(find("styles.xml", "{*}fonts/{*}font"))
            if any(mark.get("val", "1") in {"1", "true"} for mark in font.findall("{*}strike"))
        }
        formats = enumerate(find("styles.xml", "{*}cellXfs/{*}xf"))
        styles = {str(number) for number, style in formats if style.get("fontId") in fonts}
        if not styles:
            return {}
        parts = {link.get("Id"): link for link in find("_rels/workbook.xml.rels", "*")}
        struck = {}
        for sheet in find("workbook.xml", "{*}sheets/*"):
            link = next(parts[value] for key, value in sheet.items() if key.endswith("}id"))
            cells = find(link.get("Target", "").removeprefix("/xl/"), "{*}sheetData/*/{*}c[@r]")
            places = {_place(cell.attrib["r"]) for cell in cells if cell.get("s") in styles}
            struck[sheet.get("name", "")] = places
        return struck


def _place(reference: str) -> tuple[int, int]:
    """B3 is row 2 and column 1."""
    letters = reference.rstrip("0123456789")
    column = sum((ord(letter) - 64) * 26**power for power, letter in enumerate(letters[::-1]))
    return int(reference[len(letters) :]) - 1, column - 1


def _cell_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        value = value.date()
    text = " ".join(str(value).split())
    return '"' + text.replace('"', '""') + '"' if text.startswith('"') else text


def _main(max_cells: int, max_characters: int) -> int:
    try:  # Here, because the server imports this module and must outlive a broken extension.
        from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum
    except ImportError:
        return NO_READER
    _limit_memory()
    data = sys.stdin.buffer.read()
    try:
        workbook = CalamineWorkbook.from_filelike(_with_errors_as_text(data))
    except PasswordError:
        return HAS_PASSWORD
    struck = _struck_cells(data)
    sheets = []
    cells = characters = 0
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
            continue
        sheet = workbook.get_sheet_by_name(about.name)
        last_row, last_column = sheet.end or (0, 0)
        cells += (last_row + 1) * (last_column + 1)
        if cells > max_cells:
            return TOO_LARGE
        rows = sheet.to_python(skip_empty_area=False)
        for row, column in struck.get(about.name, ()):
            value = rows[row][column] if row < len(rows) and column < len(rows[row]) else None
            if isinstance(value, str) and re.match(r"[^\W\d][^~]", value):
                rows[row][column] = f"~{value}~"  # as a chat writes it, which the reader knows
        text = "\n".join("\t".join(map(_cell_text, row)) for row in rows)
        characters += len(text)
        if characters > max_characters:
            return TOO_LARGE
        sheets.append((about.name, text))
    json.dump(sheets, sys.stdout)
    return 0


if __name__ == "__main__":
    sys.exit(_main(*map(int, sys.argv[1:])))
