"""Where English has one form and another language several, a page gets the right one."""

from fractions import Fraction
from types import SimpleNamespace

import pytest
from django.template.loader import render_to_string
from django.utils import translation

from tests.languages import speaking
from tests.night import Night, text
from tournaments.display.card import card_rows
from tournaments.forms.timetable import TimetableForm
from tournaments.text.figures import points_text
from tournaments.text.prizes import place_title


def test_french_has_scores_below_two_in_the_singular():
    with translation.override("fr"):
        shown = [points_text(Fraction(halves, 2)) for halves in range(5)]
    assert shown == ["0 point", "½ point", "1 point", "1½ point", "2 points"]


def test_each_count_of_a_tally_has_its_own_plural():
    tally = SimpleNamespace(games=3, won=2, drawn=1, lost=0)
    with translation.override("fr"):
        shown = render_to_string("clubs/public/parts/tally.html", {"tally": tally})
    assert "3 parties : 2 victoires, 1 nulle, 0 défaite." in " ".join(shown.split())


def test_an_hour_between_rounds_has_no_number():
    every = dict(TimetableForm.base_fields["every"].choices)
    assert [str(every[minutes]) for minutes in (60, 90, 120)] == [
        *("Every hour", "Every 90 minutes", "Every 2 hours")
    ]


@pytest.mark.parametrize(
    ("code", "places", "joint"),
    [
        ("en-gb", "1st place, 2nd place, 3rd place, 4th place", "Joint 1st place"),
        ("es", "1.er puesto, 2.º puesto, 3.er puesto, 4.º puesto", "1.er puesto compartido"),
        ("fr", "1re place, 2e place, 3e place, 4e place", "1re place ex æquo"),
    ],
)
def test_the_places_on_a_certificate(code, places, joint):
    with translation.override(code):
        assert (
            ", ".join(place_title(n, joint=False, on_points=False) for n in range(1, 5)) == places
        )
        assert place_title(1, joint=True, on_points=False) == joint


@pytest.mark.parametrize(
    ("system", "words"),
    [
        ("club-dutch", ("Oneven", "oneven", "Je bent oneven")),
        ("knockout", ("Vrijgeloot", "vrij", "Je bent vrijgeloot")),
    ],
)
def test_a_knockouts_bye_is_not_that_of_an_odd_field(db, system, words):
    night = Night.create(3, system=system).play()
    with speaking("nl"):
        [bye] = night.event.current.byes
        assert (bye.label, bye.word, card_rows(bye, None)[0].headline) == words
        assert words[0] in text(night.public())
