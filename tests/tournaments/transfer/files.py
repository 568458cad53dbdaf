"""The kept files of format version 1. They never change once that version is released."""

import json
from pathlib import Path

FOLDER = Path(__file__).parent / "version1"


def saved(name):
    return (FOLDER / f"{name}.json").read_text(encoding="utf-8")


def document(name):
    return json.loads(saved(name))
