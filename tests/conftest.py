import os

import pytest

from tests.night import Night
from tournaments.web import rate_limits

pytest_plugins = ["tests.undefined_variables", "tests.languages"]


@pytest.fixture(autouse=True)
def fresh_rate_limits():
    rate_limits.reset()


@pytest.fixture
def new_night(db):
    """Creates tournaments through the first page: `new_night(8, system="monrad")`."""
    return Night.create


def pytest_collection_modifyitems(config, items):
    if "DATABASE_URL" in os.environ:
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("sqlite")])
        items[:] = [item for item in items if not item.get_closest_marker("sqlite")]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"A skip fails in CI: {report.longrepr}"
    return report
