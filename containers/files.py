"""What the JSON files of all containers share. Each holds its tournaments' own files.

The rules of `tournaments.files.json.layout` hold: never rename or remove a key.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import replace
from typing import Any, TypeVar

from django.db.models import Model
from django.utils.translation import gettext as _

from tournaments.files import BadFileError, Imported, read_file
from tournaments.files.json.layout import ALWAYS, ID, VERSION, Key
from tournaments.files.json.reader import Node, parsed
from tournaments.files.json.values import Kind
from tournaments.text.localised import colon

M = TypeVar("M", bound=Model)
Keys = Mapping[type[Model], Mapping[str, Key]]


def keys_of(row: Model, keys: Keys) -> dict[str, Any]:
    values = {name: (key, getattr(row, key.column)) for name, key in keys[type(row)].items()}
    return {name: key.kind.write(v) for name, (key, v) in values.items() if v != key.usual}


def encoded(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def with_written(values: Mapping[str, Any], **written: str) -> str:
    """The object, with more values that are JSON already."""
    more = "".join(f', "{key}": {text}' for key, text in written.items())
    return f"{encoded(values)[:-1]}{more}}}"


def one_a_line(written: Iterable[str]) -> str:
    return "[\n" + ",\n".join(written) + "\n]"


def root_of(data: bytes, file_format: str) -> Node | None:
    """None if the file is something else."""
    if file_format.encode() not in data.replace(b"\0", b"") or b"{" not in data[:100]:
        return None
    document = parsed(data)
    if not isinstance(document, dict) or document.pop("format", None) != file_format:
        return None
    root = Node(document, "")
    if root.take("version", ID) > VERSION:
        raise BadFileError(_("This file was saved by a newer ChessHost. Upgrade, and try again."))
    return root


def row_from(node: Node, model: type[M], keys: Keys) -> M:
    values = {}
    for name, key in keys[model].items():
        column: Any = model._meta.get_field(key.column)
        given = key.usual is ALWAYS or node.has(name)
        values[key.column] = node.take(name, key.kind, column) if given else copy(key.usual)
    return model(**values)


def tournament_in(node: Node, label: str) -> Imported:
    """`label` says in refusals and warnings which tournament is meant."""
    text = json.dumps(node.take("tournament", Kind(lambda value: value)))
    try:
        read = read_file(text.encode())
    except BadFileError as error:
        raise BadFileError(f"{label}{colon()} {error}") from None
    return replace(read, warnings=[f"{label}{colon()} {warning}" for warning in read.warnings])
