import os
import secrets
import shutil
from urllib.parse import urlsplit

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


@pytest.fixture
def administrator():
    import psycopg

    with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as connection:
        yield connection


@pytest.fixture
def hosted(tmp_path, administrator):
    """Makes sites that share a new database and nothing else, as on separate machines."""
    name = f"test_{secrets.token_hex(4)}"
    administrator.execute(f"CREATE DATABASE {name}")
    url = urlsplit(os.environ["DATABASE_URL"])._replace(path=name).geturl()

    def machine(folder):
        return Site(tmp_path / folder, DATABASE_URL=url)

    machine.database = name
    yield machine
    administrator.execute(f"DROP DATABASE {name} WITH (FORCE)")
