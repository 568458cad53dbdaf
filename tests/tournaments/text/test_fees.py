import pytest
from django.core.exceptions import ValidationError

from tournaments.text.fees import read_fee, validate_fee


@pytest.mark.parametrize(
    ("typed", "three_times"),
    [
        ("10", "30"),
        ("£7.50", "£22.50"),
        ("£7.5", "£22.50"),
        ("12,50 €", "37,50 €"),
        ("CHF 15", "CHF 45"),
        ("Rs. 500", "Rs. 1500"),
        ("1.500 kr", "4.500 kr"),
        ("¥1,000", "¥3,000"),
        ("1 200,50 Kč", "3 601,50 Kč"),
        ("50p", "150p"),
        ("0", "0"),
    ],
)
def test_a_total_is_written_as_the_fee_was(typed, three_times):
    validate_fee(typed)
    assert str(read_fee(typed) * 3) == three_times


@pytest.mark.parametrize("typed", ["5 each", "£5 each", "5 a team", "max 5"])
def test_a_word_that_is_no_currency_is_refused_as_the_totals_would_repeat_it(typed):
    with pytest.raises(ValidationError, match="is not known as a currency"):
        validate_fee(typed)


@pytest.mark.parametrize(
    "typed", ["free", "-5", "£10 or £5", "10/5", "1,000,50", "7.5000", ".50", "£.50", "٣"]
)
def test_what_is_not_one_amount_is_refused(typed):
    with pytest.raises(ValidationError, match="Write one amount"):
        read_fee(typed)
