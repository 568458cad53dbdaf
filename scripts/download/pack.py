"""Freezes the installed ChessHost with PyInstaller, and packs it into the folder given.

scripts/bundle runs this in a new environment and an empty working folder.
"""

import os
import shutil
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

import PyInstaller.__main__

from chesshost import environment

HERE = Path(__file__).resolve().parent
SYSTEMS = {"win32": "windows", "darwin": "macos"}


def main(target):
    # The recipe reads the settings, which must not touch the builder's own data.
    os.environ["CHESSHOST_DATA"] = "data"
    os.environ.pop("DATABASE_URL", None)
    PyInstaller.__main__.run(["--log-level=WARN", "--distpath=dist", str(HERE / "chesshost.spec")])
    folder = Path("dist/ChessHost")
    shutil.copy(HERE / "read-me.txt", folder / "Read me.txt")
    shutil.copy(python_licence(), folder / "_internal" / "LICENSE-Python.txt")
    store_fingerprint(folder / "_internal")
    system = SYSTEMS.get(sys.platform, sys.platform)
    processor = sysconfig.get_platform().rpartition("-")[2]
    name = f"ChessHost-{metadata.version('chesshost')}-{system}-{processor}"
    kind = "zip" if sys.platform == "win32" else "gztar"  # A zip would lose permissions and links.
    print(shutil.make_archive(str(target / name), kind, folder.parent, folder.name))


def store_fingerprint(code):
    fingerprint = environment.fingerprint(code, code / "chesshost")
    (code / environment.STORED_FINGERPRINT).write_text(fingerprint, encoding="ascii")


def python_licence():
    folders = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    return next(path for folder in folders for path in folder.glob("LICENSE*.txt"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
