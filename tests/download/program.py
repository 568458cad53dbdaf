"""The unpacked download, run as on a computer that has no Python. It listens on loopback only."""

import os
import re
import shutil
import signal
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Thread

from tests.chesshost.processes import Server, Site

LOOPBACK = ("--host", "127.0.0.1")
_SECONDS = 600  # On a busy computer, a start under Wine takes minutes.


def wait_for(find):
    end = time.monotonic() + _SECONDS
    while not (found := find()):
        assert time.monotonic() < end
        time.sleep(0.1)
    return found


class Computer(Site):
    """A home folder, and a PATH that holds only a browser, which notes what it is sent to."""

    timeout = _SECONDS

    def __init__(self, program, home):
        self.is_windows = program.suffix == ".exe"
        super().__init__(home / "data", [program])
        self.home = home
        self.programs = home / "bin"
        self.programs.mkdir()
        browser = self.install("xdg-open", f'echo "$1 $LD_LIBRARY_PATH" >> "{home}/opened"')
        self.env = {
            "HOME": str(home),
            "PATH": str(self.programs),
            "LANG": "C.UTF-8",
            "CHESSHOST_DATA": self.path(self.folder),
            "CHESSHOST_FIDE_LIST_URL": self.env["CHESSHOST_FIDE_LIST_URL"],
        }
        if self.is_windows:
            self.command = [shutil.which("wine"), program]
            self.env["PATH"] += ":/usr/bin:/bin"  # for Wine itself: its programs have their own
            self.env["WINEPREFIX"] = os.environ["CHESSHOST_TEST_WINEPREFIX"]
            self.env["WINEDEBUG"] = "-all"
        else:
            self.env["BROWSER"] = str(browser)

    def install(self, name, script):
        path = self.programs / name
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o700)
        return path

    def path(self, path):
        """As the program would write it."""
        return "Z:" + str(path).replace("/", "\\") if self.is_windows else str(path)

    def opened(self):
        """The addresses given to the browser. None of them may come with our libraries."""
        file = self.home / "opened"
        lines = file.read_text().splitlines() if file.exists() else []
        assert not any("_internal" in line for line in lines)
        return [line.split()[0] for line in lines]

    def query(self, sql):
        """From a copy, since a program under Wine does not share SQLite's locks with ours."""
        with tempfile.TemporaryDirectory() as folder:
            for file in (self.database, Path(f"{self.database}-wal")):
                if file.exists():
                    shutil.copy(file, folder)
            with closing(sqlite3.connect(Path(folder, self.database.name))) as copy:
                return copy.execute(sql.replace("$", "tournaments_")).fetchall()

    def start(self, *arguments, **options):
        return super().start(*arguments, **{"stdin": subprocess.DEVNULL} | options)

    @contextmanager
    def double_click(self, port=0):
        options = {"stdin": subprocess.PIPE, "stderr": subprocess.STDOUT, "errors": "replace"}
        with self.start(*LOOPBACK, "--port", str(port), **options) as process:
            window = Window(process)
            try:
                yield window
            finally:
                process.kill()
                window.status()


class Window:
    """It reads from a pipe, because Python under Wine cannot print to a file."""

    def __init__(self, process):
        self.process = process
        self._lines = []
        self._reader = Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        for line in self.process.stdout:
            self._lines.append(line)

    @property
    def text(self):
        return " ".join("".join(self._lines).split())

    def wait_until_it_says(self, words):
        wait_for(lambda: not self._reader.is_alive() or re.search(words, self.text))
        found = re.search(words, self.text)
        assert found, self.text
        return found

    def server(self):
        port = self.wait_until_it_says(r"http://127\.0\.0\.1:(\d+)/")[1]
        server = Server(self.process, int(port), self.text, log=None)
        assert server.get("/healthz").status == 200
        return server

    def type(self, line=""):
        self.process.stdin.write(line + "\n")
        self.process.stdin.flush()

    def stays_open(self):
        try:
            self.process.wait(2)
        except subprocess.TimeoutExpired:
            return True
        return False

    def status(self):
        status = self.process.wait(_SECONDS)
        self._reader.join(_SECONDS)
        return status

    def close(self):
        """Wine turns SIGINT into Ctrl+C, and has no signal for a closing window."""
        is_windows = str(self.process.args[1]).endswith(".exe")
        self.process.send_signal(signal.SIGINT if is_windows else signal.SIGHUP)
        return self.status()
