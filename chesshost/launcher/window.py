"""The text window that ChessHost runs in. Closing it is how an organiser stops ChessHost."""

import io
import os
import shutil
import signal
import sys
import textwrap
import time
from collections.abc import Iterator
from contextlib import contextmanager

# Each with the option that is followed by the program to run.
_TERMINALS = (
    ("xdg-terminal-exec", "--"),
    ("x-terminal-emulator", "-e"),
    ("ptyxis", "--"),
    ("gnome-terminal", "--"),
    ("konsole", "-e"),
    ("xfce4-terminal", "-x"),
    ("xterm", "-e"),
)


def prepare(*, may_open: bool) -> None:
    if getattr(sys, "frozen", False):
        _keep_libraries_to_ourselves()
    if sys.platform == "linux" and may_open:
        _move_to_a_terminal()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", line_buffering=True)
    _set_title("ChessHost")


def wrap(text: str) -> str:
    """A terminal would break a line in mid-word."""
    return textwrap.fill(text, 79, break_long_words=False, break_on_hyphens=False)


def ask(prompt: str) -> str:
    """Waits for Enter, which keeps the window open. Empty if there is nobody to answer."""
    print(wrap(prompt))
    return sys.stdin.readline().strip() if sys.stdin else ""


def _move_to_a_terminal() -> None:
    """Linux's file managers run a program with no window, where nobody could read or stop it."""
    on_a_desktop = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if not on_a_desktop or os.isatty(0) or os.isatty(1):
        return
    for name, option in _TERMINALS:
        if terminal := shutil.which(name):
            os.execv(terminal, [terminal, option, sys.executable, *sys.orig_argv[1:]])


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _kernel = ctypes.windll.kernel32
    _CTRL_CLOSE_EVENT = 2  # Logging off and shutting down have higher numbers, Ctrl+C lower.
    _QUICK_EDIT, _EXTENDED_FLAGS = 0x40, 0x80

    def _keep_libraries_to_ourselves() -> None:
        """A browser that we start must not inherit the download's folder of libraries."""
        os.add_dll_directory(sys._MEIPASS)  # type: ignore[attr-defined]
        _kernel.SetDllDirectoryW(None)

    def _set_title(title: str) -> None:
        _kernel.SetConsoleTitleW(title)

    @ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)
    def _on_event(event: int) -> bool:
        if event < _CTRL_CLOSE_EVENT:
            return False
        signal.raise_signal(signal.SIGINT)
        time.sleep(30)  # Windows ends the process when this returns, or after five seconds.
        return True

    @contextmanager
    def serving() -> Iterator[None]:
        """Inside, closing the window stops the server as Ctrl+C does, with its last backup."""
        import msvcrt

        _kernel.SetConsoleCtrlHandler(_on_event, True)
        # A click in the window would start a selection, which blocks every thread that prints.
        console, mode = wintypes.HANDLE(msvcrt.get_osfhandle(0)), wintypes.DWORD()
        _kernel.GetConsoleMode(console, ctypes.byref(mode))
        _kernel.SetConsoleMode(console, mode.value & ~_QUICK_EDIT | _EXTENDED_FLAGS)
        try:
            yield
        finally:
            _kernel.SetConsoleMode(console, mode)

else:

    def _keep_libraries_to_ourselves() -> None:
        """A browser that we start must not inherit the download's folder of libraries."""
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # Our workers then find it themselves.

    def _set_title(title: str) -> None:
        if os.isatty(1):
            print(f"\x1b]0;{title}\x07", end="")

    def _on_hangup(*_: object) -> None:
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # The terminal and its shell each send one.
        sys.exit(0)

    @contextmanager
    def serving() -> Iterator[None]:
        """Inside, closing the window stops the server as Ctrl+C does, with its last backup."""
        signal.signal(signal.SIGHUP, _on_hangup)
        yield
