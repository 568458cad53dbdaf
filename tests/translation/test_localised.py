import copy
import pickle
from datetime import UTC, date, datetime, time
from fractions import Fraction

import pytest
from django.template import Context, Template
from django.utils import timezone, translation
from django.utils.translation import trans_real

from clubs.forms.seasons import read_scale
from pairing import TrfError, read_trf
from tests.translation.made_up import made_up_language, spelt
from tournaments.files.trf.causes import error_text
from tournaments.text.figures import figure, points_text
from tournaments.text.localised import grouped, plural_count, written
from tournaments.text.prizes import money, plain_amount, read_amount
from tournaments.text.timetables import Start

DAY = date(2031, 9, 6)


@pytest.mark.parametrize(
    ("language", "short", "long", "full"),
    [
        ("en-gb", "6 Sep 2031", "6 September 2031", "Saturday 6 September 2031"),
        ("de", "6. Sept. 2031", "6. September 2031", "Samstag, 6. September 2031"),
        ("es", "6 sept 2031", "6 de septiembre de 2031", "sábado, 6 de septiembre de 2031"),
        ("fr", "6 sept. 2031", "6 septembre 2031", "samedi 6 septembre 2031"),
        ("nl", "6 sep 2031", "6 september 2031", "zaterdag 6 september 2031"),
    ],
)
def test_a_day(language, short, long, full):
    with translation.override(language):
        assert [written(DAY, style) for style in ("yMMMd", "long", "full")] == [short, long, full]
        assert written(None, "long") == ""
        assert Start(DAY, time(19, 30)).stored == "2031-09-06T19:30"
        assert str(Start(DAY, time(19, 30))).endswith(", 19:30")


@pytest.mark.parametrize("language", ["en-gb", "de", "es", "fr", "nl"])
def test_a_moment_is_shown_in_the_halls_time(language):
    page = Template('{{ at|written:"Hm" }} {{ at|written:"MMMMd" }} {{ clock|written:"Hm" }}')
    context = {"at": datetime(2031, 9, 5, 23, 30, tzinfo=UTC), "clock": time(19, 5)}
    with translation.override(language), timezone.override("Asia/Seoul"):
        at, day, *_, clock = page.render(Context(context)).split()
    assert (at.zfill(5), day.rstrip("."), clock) == ("08:30", "6", "19:05")


@pytest.mark.parametrize(
    ("language", "score", "limit", "euros", "francs"),
    [
        ("en-gb", "2.35", "20,000", "€12,500.50", "50 CHF"),
        ("de", "2,35", "20.000", "12.500,50 €", "50 CHF"),
        ("es", "2,35", "20 000", "12 500,50 €", "50 CHF"),
        ("fr", "2,35", "20 000", "12 500,50 €", "50 CHF"),
        ("nl", "2,35", "20.000", "€ 12.500,50", "50 CHF"),
    ],
)
def test_numbers_and_money(language, score, limit, euros, francs):
    with translation.override(language):
        shown = [figure(Fraction(47, 20)), grouped(20_000), money(1_250_050, "€")]
        assert [" ".join(each.split()) for each in shown] == [score, limit, euros]
        assert " ".join(money(5000, "CHF").split()) == francs
        assert (figure(Fraction(5, 2)), figure(2450), money(500, "")) == ("2½", "2450", "5")
        # What is shown can be typed back, and a form's own value never changes.
        assert read_amount(money(1_250_050, "€")) == (1_250_050, "€")
        assert plain_amount(1250) == "12.50"
        assert read_scale("10 7,5 5") == [100, 75, 50]


@pytest.mark.parametrize(("language", "singular"), [("de", "½ 1"), ("fr", "0 ½ 1 1½")])
def test_which_scores_take_the_singular(language, singular):
    scores = [Fraction(halves, 2) for halves in range(6)]
    assert [points_text(each) for each in scores[:4]] == [
        *("0 points", "½ point", "1 point", "1½ points")
    ]
    with translation.override(language):
        form = trans_real.translation(language).plural
        assert [figure(s) for s in scores if form(plural_count(s)) == 0] == singular.split()


@pytest.mark.parametrize(("language", "shown"), [("de", "A: B"), ("fr", "A\xa0: B")])
def test_a_colon_after_a_label(language, shown):
    with translation.override(language):
        assert Template("A{% colon %} B").render(Context()) == shown


def test_a_trf_error_is_english_in_the_library_and_translated_on_a_page():
    with made_up_language(), pytest.raises(TrfError) as caught:
        read_trf("001    x")
    error = caught.value
    english = "line 1: the starting rank (columns 5-8) must be a whole number, not 'x'"
    assert str(error) == error_text(error) == english
    with made_up_language():
        assert error_text(error) == spelt(english.removesuffix("'x'")) + "'x'"


def test_a_cause_can_be_copied_whatever_the_file_held():
    with pytest.raises(TrfError) as caught:
        read_trf("001   %s")
    cause = caught.value.cause
    for again in (copy.deepcopy(cause), pickle.loads(pickle.dumps(cause))):
        assert (again, again.template, again.values) == (cause, cause.template, cause.values)
