"""The last commit, installed as users install it. Needs the package index."""

import subprocess
import venv

import pytest
from django.conf import settings

from tests.chesshost.installed import check_languages, check_manual, check_static_files
from tests.chesshost.processes import ROOT, SERVE, Site

pytestmark = pytest.mark.slow


def check_everything(server):
    check_static_files(server)
    check_manual(server)
    check_languages(server)


def test_a_git_url_and_a_wheel_each_serve_pages_help_and_languages(tmp_path):
    venv.create(tmp_path / "venv", with_pip=True)
    programs = tmp_path / "venv" / "bin"

    def pip(*arguments):
        subprocess.run([programs / "pip", "--quiet", *arguments], check=True)

    pip("wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
    [wheel] = tmp_path.glob("chesshost-*.whl")
    for name, source in (("git", f"git+{ROOT.as_uri()}"), ("wheel", wheel)):
        pip("install", source)
        site = Site(tmp_path / name, command=[programs / "chesshost"])
        with site.serving() as server:
            check_everything(server)
        assert f"BUILD = {settings.BUILD!r}" in site.run("diffsettings")
        pip("uninstall", "--yes", "chesshost")


def test_a_fresh_clone_starts_and_then_starts_again_offline(tmp_path):
    clone = tmp_path / "my chess club"
    subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
    site = Site(tmp_path / "data", command=[clone / "scripts" / "run"])
    for _ in range(2):
        with site.serving(serve=SERVE[1:]) as server:
            check_everything(server)
        site.env["PIP_NO_INDEX"] = "1"
    assert server.log.read_text().count("Installing") == 1
    assert subprocess.check_output(["git", "status", "--porcelain"], cwd=clone) == b""
