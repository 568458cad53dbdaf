"""A throwaway PostgreSQL on loopback, from Debian's package.

`python -m tests.chesshost.cluster COMMAND...` runs a command with DATABASE_URL set to one.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

_OWNER = "postgres" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.


class Cluster:
    def __init__(self, folder):
        self.folder = folder
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self.port = spare.getsockname()[1]
        self.url = f"postgres://chesshost@127.0.0.1:{self.port}/postgres"

    def create(self):
        if _OWNER:
            shutil.chown(self.folder, _OWNER)
        options = "--auth trust --username chesshost --encoding UTF8 --locale C.UTF-8 --no-sync"
        self._run("initdb", *options.split())

    def start(self):
        # Without fsync it still survives its own crash, though not the machine's.
        options = f"-p {self.port} -h 127.0.0.1 -c unix_socket_directories= -c fsync=off"
        # Tests roll back, so a vacuum finds no live row. The planner then takes the tables for
        # empty, and needs many minutes to join those of a large tournament.
        options += " -c autovacuum=off"
        self._run("pg_ctl", "--wait", "--log", self.folder / "log", "-o", options, "start")

    def crash(self):
        """Stops with no checkpoint, so that the next start has to recover."""
        if (self.folder / "postmaster.pid").exists():
            self._run("pg_ctl", "--mode", "immediate", "stop")

    def _run(self, program, *arguments):
        installed = Path("/usr/lib/postgresql").glob(f"*/bin/{program}")
        newest = max(installed, key=lambda path: float(path.parts[-3]), default=program)
        command = [newest, "-D", self.folder, *arguments]
        subprocess.run(command, check=True, cwd="/", user=_OWNER, stdout=subprocess.DEVNULL)


@contextmanager
def running_cluster():
    with tempfile.TemporaryDirectory(prefix="chesshost-postgresql-") as folder:
        cluster = Cluster(Path(folder))
        try:
            cluster.create()
            cluster.start()
            yield cluster
        finally:
            cluster.crash()


if __name__ == "__main__":
    with running_cluster() as cluster:
        code = subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": cluster.url})
    sys.exit(code)
