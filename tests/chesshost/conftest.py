import shutil

import pytest

from tests.chesshost.processes import Site


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path / "data")


@pytest.fixture(scope="session")
def _club_folder(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("club") / "data")
    site.run("migrate")
    site.python("Tournament.objects.create(name='Núñez Cup', slug='0123456789')")
    return site.folder


@pytest.fixture
def club(site, _club_folder):
    """A site that has one tournament."""
    shutil.copytree(_club_folder, site.folder)
    return site
