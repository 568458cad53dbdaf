"""The real `chesshost` command, run in other processes. Servers listen on loopback only."""

import http.client
import os
import re
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SERVE = ("serve", "--host", "127.0.0.1", "--port", "0", "--no-browser")


class Site:
    """A data folder and an environment."""

    timeout = 120

    def __init__(self, folder, command=(sys.executable, ROOT / "manage.py"), **variables):
        self.folder = folder
        self.database = folder / "chesshost.sqlite3"
        self.command = command
        # PYTHONDONTWRITEBYTECODE would have each process compile the whole app again.
        ours = ("CHESSHOST_", "DATABASE_URL", "DJANGO_", "PYTHONPATH", "PYTHONDONTWRITEBYTECODE")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.env["CHESSHOST_FIDE_LIST_URL"] = "http://127.0.0.1:0/players_list.zip"  # never FIDE
        self.env |= {"CHESSHOST_DATA": str(folder), **variables}

    def start(self, *arguments, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        command = [*self.command, *arguments]
        return subprocess.Popen(
            command, env=self.env, cwd=self.folder.parent, encoding="utf-8", **options
        )

    def run(self, *arguments):
        """The output of a command that must succeed."""
        code, output, errors = self._finish(arguments)
        assert (code, errors) == (0, "")
        return output

    def refusal(self, *arguments):
        """The one line of a command that must fail."""
        code, output, errors = self._finish(arguments)
        assert code != 0
        assert output == ""
        assert len(errors.splitlines()) == 1, errors
        return errors

    def python(self, code):
        models = "from tournaments.models import *"
        return self.run("shell", "--verbosity", "0", "--command", f"{models}\n{code}").strip()

    def query(self, sql):
        """Rows as the database itself has them. `$game` stands for the table of games."""
        sql = sql.replace("$", "tournaments_")
        if url := self.env.get("DATABASE_URL"):
            import psycopg

            connection = psycopg.connect(url)
        else:
            connection = sqlite3.connect(self.database, timeout=20)
        with closing(connection):
            return connection.execute(sql).fetchall()

    def _finish(self, arguments):
        with self.start(*arguments) as process:
            try:
                output, errors = process.communicate(timeout=self.timeout)
            finally:
                process.kill()
        return process.returncode, output, errors

    @contextmanager
    def serving(self, *arguments, serve=SERVE):
        log = self.folder.parent / "server.log"
        with (
            log.open("a") as errors,
            self.start(*serve, *arguments, stderr=errors, start_new_session=True) as process,
        ):
            try:
                greeting = "".join(process.stdout.readline() for _ in range(5))
                port = re.search(r"http://127\.0\.0\.1:(\d+)/", greeting)
                assert port, log.read_text()
                server = Server(process, int(port[1]), greeting, log)
                assert server.get("/healthz").status == 200
                yield server
            finally:
                process.terminate()
                with suppress(subprocess.TimeoutExpired):
                    process.wait(20)
                if process.returncode is None:
                    os.killpg(process.pid, signal.SIGKILL)


@dataclass
class Server:
    process: subprocess.Popen
    port: int
    greeting: str
    log: Path

    def kill(self):
        """A pulled plug, for the server and its workers: it leads a process group of its own."""
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def get(self, path, **headers):
        return self.request("GET", path, **headers)

    def request(self, method, path, body=None, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)) as connection:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            response.body = response.read()
        return response
