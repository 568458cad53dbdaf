import pytest

from tournaments.text.prizes import money, read_amount


@pytest.mark.parametrize(
    ("typed", "cents", "currency"),
    [
        *((text, 100_000, "") for text in ("1000", "1,000", "1.000", "1\xa0000", "1'000.00")),
        ("1.000,50", 100_050, ""),
        ("1,00,000", 10_000_000, ""),
        ("12,5", 1250, ""),
        ("0.50", 50, ""),
        ("£7.50", 750, "£"),
        ("50,- €", 5000, "€"),
        ("CHF 50", 5000, "CHF"),
        ("Rs. 500", 50_000, "Rs."),
        ("200 kr", 20_000, "kr"),
        ("US$20", 2000, "US$"),
        ("50 euro", 5000, "euro"),
        ("50 zł", 5000, "zł"),
    ],
)
def test_amounts_as_people_type_them(typed, cents, currency):
    assert read_amount(typed) == (cents, currency)


@pytest.mark.parametrize(
    "typed",
    ["-5", "2k", "50p", "10%", "100, 50", "1,000,50", "0.505", "cup", "€5 CHF", ".5"],
)
def test_what_is_no_amount(typed):
    assert read_amount(typed) is None


@pytest.mark.parametrize("typed", ["50 each", "50 ea", "2 books", "max 50", "50 cash", "50¢"])
def test_a_word_is_a_currency_only_if_it_is_known_or_is_the_lists(typed):
    assert read_amount(typed) is None and read_amount(typed, "€") is None
    assert read_amount("50 Taler", "taler") == (5000, "Taler")


def test_a_sign_stands_before_and_a_word_after():
    assert [money(123_450, "€"), money(5000, "CHF"), money(5, "")] == [
        "€1,234.50",
        "50\xa0CHF",
        "0.05",
    ]
