"""The last commit, installed as users install it. Needs the package index."""

import re
import subprocess
import venv

import pytest
from django.conf import settings

from tests.chesshost.processes import ROOT, SERVE, Site

pytestmark = pytest.mark.slow


def test_a_wheel_built_from_a_git_url_serves_pages_and_their_files(tmp_path):
    venv.create(tmp_path / "venv", with_pip=True)
    programs = tmp_path / "venv" / "bin"
    subprocess.run([programs / "pip", "install", "--quiet", f"git+{ROOT.as_uri()}"], check=True)
    site = Site(tmp_path / "data", command=[programs / "chesshost"])
    with site.serving() as server:
        page = server.get("/")
        files = re.findall(r'"(/static/[^"]+)"', page.body.decode())
        assert page.status == 200
        assert any("htmx" in file for file in files)
        assert {server.get(file).status for file in files} == {200}
        assert b"A single night" in server.get("/help/").body
        assert server.get("/help/screenshots/desk.png").status == 200
    assert f"BUILD = {settings.BUILD!r}" in site.run("diffsettings")


def test_a_fresh_clone_starts_and_then_starts_again_offline(tmp_path):
    clone = tmp_path / "my chess club"
    subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
    site = Site(tmp_path / "data", command=[clone / "scripts" / "run"])
    for _ in range(2):
        with site.serving(serve=SERVE[1:]) as server:
            assert server.get("/").status == 200
        site.env["PIP_NO_INDEX"] = "1"
    assert server.log.read_text().count("Installing") == 1
    assert subprocess.check_output(["git", "status", "--porcelain"], cwd=clone) == b""
