import pytest
from django.db import transaction

from tests.tournaments.everywhere.crawl import crawl
from tests.tournaments.everywhere.scenes import scenes
from tournaments.event.cache import forget_events
from tournaments.models import Tournament
from tournaments.web.page_cache import forget_pages


@pytest.fixture(scope="package")
def _world(django_db_setup, django_db_blocker):
    """Built and crawled once: each test's own changes are rolled back."""
    with django_db_blocker.unblock():
        nights = dict(scenes())
        outer = transaction.atomic()
        outer._from_testcase = True  # as TestCase does, or Django refuses durable writes inside
        with outer:
            visits = crawl(nights)
    yield nights, visits
    with django_db_blocker.unblock():
        Tournament.objects.filter(slug__in=[night.slug for night in nights.values()]).delete()


@pytest.fixture
def nights(_world, db):
    """The scenes, by name."""
    forget_events()
    forget_pages()
    return _world[0]


@pytest.fixture
def visits(_world, nights):
    return _world[1]
