import os
import shutil
import subprocess
import sys

import pytest

from tests.chesshost.processes import ROOT
from tests.download.program import Computer

# scripts/bundle-under-wine sets it.
collect_ignore = [] if "CHESSHOST_TEST_WINEPREFIX" in os.environ else ["test_windows.py"]


@pytest.fixture(scope="session")
def program(tmp_path_factory):
    """Built here, unless CHESSHOST_TEST_DOWNLOAD names an archive. Building needs the internet."""
    if not (archive := os.environ.get("CHESSHOST_TEST_DOWNLOAD")):
        built = tmp_path_factory.mktemp("dist")
        subprocess.run([sys.executable, ROOT / "scripts/bundle", built], check=True)
        [archive] = built.iterdir()
    folder = tmp_path_factory.mktemp("unpacked") / "Zoë’s downloads"
    shutil.unpack_archive(archive, folder)
    [found] = folder.glob("ChessHost/ChessHost*")
    return found


@pytest.fixture
def computer(program, tmp_path):
    return Computer(program, tmp_path)
