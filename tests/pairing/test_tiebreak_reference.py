import pytest

from tests.pairing.tiebreak_oracle import KINDS, differences

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("kind", KINDS)
def test_values_and_places_agree_with_gacrux(kind):
    assert [fault for seed in range(10) for fault in differences(kind, seed)] == []
