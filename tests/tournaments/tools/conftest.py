"""Only the test of keeping a draw may use the database: in the others, a query is an error."""

import pytest

from tests.tournaments.tools.visitor import Visitor
from tournaments import limits


@pytest.fixture(autouse=True)
def _tools_mounted(settings):
    settings.ROOT_URLCONF = "tests.tournaments.tools.urls"


@pytest.fixture
def visitor():
    limits.reset()
    return Visitor()
