import pytest

from tests.festivals.day import Day


@pytest.fixture
def new_day(db):
    return Day.create
