import pytest

from tests.clubs.secretary import Secretary


@pytest.fixture
def new_club(db):
    return Secretary.create
