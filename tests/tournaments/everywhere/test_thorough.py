"""The long search for a 500."""

import random

import pytest

from tests.tournaments.everywhere import mischief
from tests.tournaments.everywhere.pages import Submission
from tests.tournaments.everywhere.routes import addresses_in

pytestmark = pytest.mark.slow

PARTS = 4


@pytest.mark.exhaustive
def test_every_address_in_every_scene(visits):
    scenes = {visit.scene: visit for visit in visits}.values()
    tries = [
        (visit, Submission(method, address))
        for visit in scenes
        for _, address in addresses_in(visit.night)
        for method in ("GET", "HEAD", "POST")
    ]
    assert mischief.crashes(tries) == []


@pytest.mark.parametrize("part", range(2))
@pytest.mark.postgresql
def test_the_sharpest_values_in_every_field(visits, part):
    tries = list(mischief.one_field_wrong(visits, mischief.SHARPEST))
    assert mischief.crashes(tries[part::2]) == []


@pytest.mark.parametrize("part", range(PARTS))
@pytest.mark.exhaustive
def test_every_odd_value_in_every_field(visits, part):
    assert mischief.crashes(list(mischief.one_field_wrong(visits))[part::PARTS]) == []


@pytest.mark.parametrize("seed", range(PARTS))
@pytest.mark.exhaustive
def test_requests_of_any_shape_in_every_scene(visits, seed):
    lots = random.Random(seed)
    chosen = [*mischief.targets(visits) * 2, *lots.sample(visits, 300)]
    assert mischief.crashes((visit, mischief.any_shape(visit, lots)) for visit in chosen) == []
