"""Only the test of keeping a draw may use the database: in the others, a query is an error."""

import pytest

from tests.tournaments.tools.visitor import Visitor


@pytest.fixture
def visitor():
    return Visitor()
