"""A small disk of a test's own, which can fill up or turn read-only. Linux only.

It is mounted in a namespace of its own, so only the site's processes see it.
"""

import resource
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.chesshost.processes import Site

_MOUNT = 'mount -t tmpfs -o size=8m disk "$0" && echo mounted && exec cat'


class Disk:
    def __init__(self, folder, holder):
        self.folder = folder
        self._enter = ("nsenter", f"--target={holder.pid}", "-U", "-m", "--preserve-credentials")
        self.site = Site(folder)
        self.site.command = (*self._enter, *self.site.command)

    @contextmanager
    def full(self, server):
        self._shell('! cat /dev/zero > "$0/filler" 2>/dev/null')
        yield
        self._shell('rm "$0/filler"')

    @contextmanager
    def read_only(self, server):
        """A mount refuses only files opened later, so a size limit of 0 fails the open ones."""
        self._shell('mount --bind -o ro "$0" "$0"')
        _limit_files(server, 0)
        yield
        _limit_files(server, resource.RLIM_INFINITY)
        self._shell('umount --lazy "$0"')

    def _shell(self, script):
        subprocess.run([*self._enter, "sh", "-c", script, self.folder], check=True)


def _limit_files(server, size):
    pid = server.process.pid
    workers = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    for each in (pid, *map(int, workers)):
        resource.prlimit(each, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


@contextmanager
def small_disk(folder):
    folder.mkdir()
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", _MOUNT, folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline() == b"mounted\n"
        yield Disk(folder, holder)
