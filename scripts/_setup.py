"""Makes .venv for scripts/run and scripts/test, and the environment of scripts/bundle.

An old Python may be the one that reads this, so its syntax stays within 3.6.
"""

import contextlib
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
_VENV = ROOT / ".venv"
_PYTHON_INSIDE = "Scripts/python.exe" if os.name == "nt" else "bin/python"
_PYTHON = _VENV / _PYTHON_INSIDE


def prepare(*extras):
    """Install whatever is missing. When nothing is, no network is needed."""
    if not _is_recent([str(_PYTHON)]):
        make_venv(_VENV)
    if os.environ.get("DATABASE_URL"):
        extras += ("postgres",)
    # The install points at this folder, so moving the folder calls for a new one.
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamps = [_VENV / f"installed-{name}" for name in ("app", *extras)]
    if all(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return
    _say("Installing what ChessHost needs. This takes a minute and the internet, once.")
    target = ".[{}]".format(",".join(extras)) if extras else "."
    pip = [str(_PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--retries", "2", "--editable", target], cwd=ROOT) == 0:
        for stamp in stamps:
            stamp.write_text(wanted)
    elif all(stamp.exists() for stamp in stamps) and not os.environ.get("CI"):
        _say("The update could not be installed. Trying with what was installed before.")
    else:
        sys.exit("The install failed. Check the internet connection, then try again.")


def run(*arguments):
    """Become the environment's Python, so that Ctrl+C and the exit code are its own."""
    command = [str(_PYTHON), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows has no real exec. The child gets Ctrl+C too, and is left to finish.
    child = subprocess.Popen(command)
    while child.returncode is None:
        with contextlib.suppress(KeyboardInterrupt):
            child.wait()
    sys.exit(child.returncode)


def make_venv(folder):
    """Returns its Python."""
    python = next(filter(_is_recent, _pythons()), None)
    if python is None:
        sys.exit("ChessHost needs Python 3.11 or newer. Get it from https://www.python.org/.")
    made = False
    try:
        made = subprocess.call([*python, "-m", "venv", "--clear", str(folder)]) == 0
    finally:
        if not made:  # Half of one, with no pip, would pass for whole next time.
            shutil.rmtree(folder, ignore_errors=True)
    if not made:
        sys.exit(f"Could not make {folder}. On Debian or Ubuntu: sudo apt install python3-venv")
    return folder / _PYTHON_INSIDE


def _pythons():
    yield [sys.executable]
    yield ["py", "-3"]
    for name in ["python3", "python", *(f"python3.{minor}" for minor in range(20, 10, -1))]:
        yield [name]
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv")
    for path in sorted(pyenv.glob("versions/3.*/bin/python3"), reverse=True):
        yield [str(path)]


def _is_recent(python):
    check = [*python, "-c", "import sys; sys.exit(sys.version_info < (3, 11))"]
    try:
        return subprocess.call(check, stderr=subprocess.DEVNULL, stdout=subprocess.DEVNULL) == 0
    except OSError:
        return False


def _say(message):
    print(message, file=sys.stderr, flush=True)
