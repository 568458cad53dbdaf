import subprocess
import sys

import pytest

import pairing
from tests.chesshost.processes import ROOT


def modules_after(code):
    command = [sys.executable, "-c", f"{code}\nimport sys; print(*sys.modules)"]
    return set(subprocess.check_output(command, cwd=ROOT, text=True).split())


def test_every_public_name_can_be_imported_and_is_listed():
    names = {}
    exec("from pairing import *", names)
    assert {names[name].__name__ for name in pairing.__all__} == set(pairing.__all__)
    assert set(pairing.__all__) <= set(dir(pairing))
    with pytest.raises(AttributeError, match="pair_dutsch"):
        pairing.pair_dutsch  # noqa: B018


def test_one_system_is_imported_without_the_others():
    loaded = modules_after("from pairing import pair_dutch")
    assert "pairing.fide" in loaded
    assert not loaded & {"pairing.club", "pairing.trf", "pairing.tiebreaks"}


def test_the_command_imports_only_what_its_task_needs():
    file = ROOT / "tests" / "pairing" / "trf" / "files" / "baku.trf"
    loaded = modules_after(f"from pairing.cli import main; main([{str(file)!r}, '-c'])")
    assert "pairing.checker" in loaded
    ours = {f"pairing.{name}" for name in ("club", "places", "simulate", "tiebreaks", "trf.teams")}
    assert not (loaded - modules_after("")) & {*ours, "fractions", "pathlib", "shutil"}
