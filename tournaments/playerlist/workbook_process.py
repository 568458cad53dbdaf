"""A program that turns a workbook on standard input into JSON: [[sheet name, TSV], ...].

It runs apart from the server because calamine allocates a sheet's whole range before it can be
asked the size, and aborts the process when that fails. It imports nothing of ours, to start fast.
"""

import contextlib
import datetime
import io
import json
import sys
import zipfile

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
    try:
        workbook = CalamineWorkbook.from_filelike(_with_errors_as_text(sys.stdin.buffer.read()))
    except PasswordError:
        return HAS_PASSWORD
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
        text = "\n".join("\t".join(map(_cell_text, row)) for row in rows)
        characters += len(text)
        if characters > max_characters:
            return TOO_LARGE
        sheets.append((about.name, text))
    json.dump(sheets, sys.stdout)
    return 0


if __name__ == "__main__":
    sys.exit(_main(*map(int, sys.argv[1:])))
