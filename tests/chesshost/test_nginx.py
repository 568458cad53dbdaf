"""The nginx file of docs/hosting.md, in front of a real server."""

import http.client
import random
import re
import socket
import ssl
import string
import subprocess
from contextlib import closing, contextmanager
from urllib.parse import urlencode

import pytest

from tests.chesshost.processes import ROOT, Site
from tests.chesshost.test_recovery import wait_for
from tournaments.tools.links import MAX_STATE

pytestmark = pytest.mark.slow
HOST = "chess.example.org"
CHOICES = {"length": "1", "order": "listed"}
MAIN = """
daemon off; master_process off; pid nginx.pid; events {}
http {
    access_log off;
    client_body_temp_path temp; proxy_temp_path temp;
    fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
    include chesshost.conf;
}
"""


def documented():
    return re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.S)[1]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


@contextmanager
def nginx(folder, text, upstream):
    """Only addresses and paths are changed. Yields a function that sends a request over TLS."""
    folder.mkdir()
    port = free_port()
    for theirs, ours in {
        "127.0.0.1:8000": f"127.0.0.1:{upstream}",
        "listen 80;": f"listen 127.0.0.1:{free_port()};",
        "listen 443 ": f"listen 127.0.0.1:{port} ",
        f"/etc/letsencrypt/live/{HOST}": str(folder),
        "/var/log/nginx": str(folder),
    }.items():
        assert theirs in text
        text = text.replace(theirs, ours)
    (folder / "chesshost.conf").write_text(text)
    (folder / "nginx.conf").write_text(MAIN)
    certificate = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test "
        "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    )
    subprocess.run(certificate.split(), cwd=folder, check=True, capture_output=True)
    tls = ssl.create_default_context(cafile=folder / "fullchain.pem")

    def send(path, form=None):
        headers = {"Host": HOST, "Content-Type": "application/x-www-form-urlencoded"}
        with closing(http.client.HTTPSConnection("127.0.0.1", port, context=tls)) as line:
            line.request("POST" if form else "GET", path, form and urlencode(form), headers)
            response = line.getresponse()
            response.read()
        return response

    command = ["/usr/sbin/nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command) as process:
        try:
            wait_for(lambda: process.poll() is not None or (folder / "nginx.pid").exists())
            yield send
        finally:
            process.terminate()


def longest_form(send):
    """The round-robin form, with the longest random names that a link can hold."""
    lots = random.Random(0)
    names = ["".join(lots.choices(string.ascii_lowercase, k=99)).title() for _ in range(70)]
    for count in range(len(names), 2, -1):
        form = {"players": "\n".join(names[:count]), **CHOICES}
        status = send("/tools/round-robin/", form).status
        if status == 302:
            return form
        assert status < 500
    raise AssertionError("No list was accepted")


def test_the_documented_file_carries_the_longest_link_and_logs_no_secret(tmp_path):
    site = Site(tmp_path / "data", CHESSHOST_PUBLIC_URL=f"https://{HOST}")
    with site.serving() as server:
        with nginx(tmp_path / "documented", documented(), server.port) as send:
            form = longest_form(send)
            link = send("/tools/round-robin/", form).headers["Location"]
            assert len(link) > MAX_STATE - 100
            assert send(link).status == 200
            assert send("/key/0a1b2c3d/").status == 403
        with nginx(
            tmp_path / "default", re.sub(r"proxy_buffer.*", "", documented()), server.port
        ) as send:
            assert send("/tools/round-robin/", form).status == 502
    log = (tmp_path / "documented/chesshost.log").read_text()
    assert "/key/[hidden]/" in log
    assert "0a1b2c3d" not in log
    assert link[-30:] not in log
