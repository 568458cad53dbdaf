"""Answers that are files. `title` is the name of the tournament or event that they are of."""

from collections.abc import Iterable

from anyascii import anyascii
from django.http import HttpRequest, HttpResponse
from django.utils.text import slugify

from tournaments.text.spreadsheet import Cell, csv_bytes

_LONGEST_STEM = 60


def attachment(title: str, name: str, body: bytes, media_type: str) -> HttpResponse:
    """Of the title, only ASCII letters, digits and dashes reach the header."""
    stem = slugify(anyascii(title))[:_LONGEST_STEM].strip("-_") or "tournament"
    headers = {
        "Content-Disposition": f'attachment; filename="{stem}-{name}"',
        "X-Robots-Tag": "noindex",
    }
    return HttpResponse(body, content_type=f"{media_type}; charset=utf-8", headers=headers)


def spreadsheet(
    request: HttpRequest, title: str, name: str, rows: Iterable[Iterable[Cell]]
) -> HttpResponse:
    body = csv_bytes(rows, semicolons="semicolons" in request.GET)
    return attachment(title, f"{name}.csv", body, "text/csv")


def open_json(text: str) -> HttpResponse:
    """Public data, which a script on any site may read."""
    headers = {"Access-Control-Allow-Origin": "*", "X-Robots-Tag": "noindex"}
    return HttpResponse(text, content_type="application/json; charset=utf-8", headers=headers)
