"""What Windows would tell the download, and Wine does not by itself."""

import pytest

from tests.chesshost.installed import translated
from tests.chesshost.remote import Remote
from tests.download.program import wait_for

pytestmark = [pytest.mark.slow, pytest.mark.download, pytest.mark.xdist_group("download")]


def run_first(computer, code):
    """Inside the download's own process, before it starts as usual."""
    script = computer.home / "first.py"
    script.write_text(f"{code}\nfrom chesshost.launcher.__main__ import main\nmain()")
    computer.command += ["-P", computer.path(script)]


def test_closing_the_window_stops_it_with_a_backup(computer):
    """Windows announces a closing window by calling CtrlRoutine(2) in a new thread."""
    closed = computer.home / "closed"
    code = f"""
import ctypes, os, threading, time
def close():
    while not os.path.exists({computer.path(closed)!r}):
        time.sleep(0.1)
    ctypes.windll.kernelbase.CtrlRoutine(2)
threading.Thread(target=close, daemon=True).start()
"""
    run_first(computer, code)
    with computer.double_click() as window:
        Remote(window.server()).create(4)
        wait_for(lambda: list(computer.folder.glob("backups/automatic-*")))
        Remote(window.server()).create(4)
        closed.touch()
        assert window.status() == 0
    assert len(list(computer.folder.glob("backups/automatic-*"))) == 2


def test_it_takes_the_display_language_where_no_variable_names_one(computer, tmp_path):
    """Wine takes its display language from these variables, which Windows does not have."""
    (tmp_path / "de_AT.UTF-8").symlink_to("/usr/lib/locale/C.utf8")  # It must be installed.
    computer.env |= {"LOCPATH": str(tmp_path), "LC_MESSAGES": "de_AT.UTF-8"}
    run_first(computer, "import os\nfor name in ('LANG', 'LC_MESSAGES'): os.environ.pop(name, '')")
    with computer.double_click() as window:
        window.wait_until_it_says(translated("Starting ChessHost…", "de"))
