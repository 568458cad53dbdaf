import pytest

from tests.tournaments.ratinglists.lists import fide_text, load_list, own_lists


@pytest.fixture(autouse=True)
def no_lists_yet(settings, tmp_path):
    with own_lists(settings, tmp_path):
        yield


@pytest.fixture
def fide():
    load_list(fide_text())
