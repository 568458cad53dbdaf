"""The words that our pages use for a player's details, the list reader knows in every language."""

import pytest
from django.utils import translation
from django.utils.translation import gettext, pgettext

from clubs.models import Member
from clubs.rating_list import RatingList, spreadsheet_rows
from clubs.seasons.categories import Category, category_code
from festivals.limits import section_named
from pairing.tiebreaks import CATALOGUE
from tests.languages import CODES
from tests.tournaments.playerlist.reading import players, read
from tournaments.display.player_table import _COLUMNS
from tournaments.models import Player
from tournaments.playerlist.headings import heading_role
from tournaments.playerlist.results import Role
from tournaments.text.tiebreak_names import tiebreak_name

in_every_language = pytest.mark.parametrize("code", CODES)
ROLES = {role.value: role for role in Role if role not in (Role.IGNORE, Role.SECOND_RATING)}
LIKE_RATINGS = ("ARO", "TPR", "PTP", "APRO", "APPO")
SAMPLES = {
    Role.RATING: "1650", Role.TITLE: "FM", Role.FEDERATION: "ESP", Role.FIDE_ID: "2200123",
    Role.SEX: "f", Role.BIRTH_DATE: "2001-04-23", Role.AGE: "11", Role.NATIONAL_ID: "A12345",
    Role.PAID: "yes", Role.BOARD: "1",
}  # fmt: skip


def labels():
    """Of the preview, the forms and the table of players. Whether a fee is paid is "Paid"."""
    yield from ((role.label, role) for role in ROLES.values())
    named = [(f.name, f.verbose_name) for model in (Player, Member) for f in model._meta.fields]
    named += [(column.key, column.label) for column in _COLUMNS]
    yield from ((str(label), ROLES[key]) for key, label in named if key in ROLES.keys() - {"paid"})
    yield gettext("Club rating"), Role.RATING
    yield gettext("Club"), Role.CLUB
    yield gettext("Year of birth"), Role.BIRTH_DATE
    yield pgettext("narrow column", "Board"), Role.BOARD


def role_under(heading, role):
    cell = SAMPLES.get(role, "Oakfield")
    if role is Role.NAME:
        return read(f"{heading};Elo\nAna Ruiz;1650").columns[0].role
    return (
        read(f"Player;{heading}\nAna Ruiz;{cell}", teams=role in (Role.TEAM, Role.BOARD))
        .columns[1]
        .role
    )


@in_every_language
def test_every_label_of_a_players_field_is_a_heading(code):
    with translation.override(code):
        wanted = dict(labels())
    assert len(wanted) > len(ROLES)
    assert {label: role_under(label, role) for label, role in wanted.items()} == wanted


@in_every_language
def test_the_other_columns_of_a_rating_list_are_known_and_left_out(code):
    with translation.override(code):
        [(place, _name, _rating, games, _provisional, change)] = spreadsheet_rows(
            RatingList(None, 1200, [])
        )
        headings = [place, games, change, gettext("Points"), gettext("Estimated rating change")]
    assert {each: heading_role(each) for each in headings} == dict.fromkeys(headings, Role.IGNORE)


@pytest.mark.parametrize("heading", ["Puntos Elo", "Elo parties rapides", "Elo (punten)"])
def test_a_rating_may_be_called_points(heading):
    assert players(f"Name;{heading}\nAna Ruiz;1650") == [("Ana Ruiz", 1650)]


@in_every_language
def test_no_tie_break_is_taken_for_a_players_detail(code):
    used = (Role.NAME, Role.RATING)
    with translation.override(code):
        for name in sorted(CATALOGUE.keys() - {"RTNG"}):
            header = f"{gettext('Name')};{gettext('Rating')};{tiebreak_name(name)}"
            one, other = (1712, 1688) if name in LIKE_RATINGS else (2, 1)
            found = read(f"{header}\nAna Ruiz;1650;{one}\nBen Okafor;;{other}")
            assert [c.role for c in found.columns] == [*used, Role.IGNORE], header


@in_every_language
def test_whether_a_fee_is_paid_reads_back(code):
    with translation.override(code):
        paid, unpaid = gettext("Paid"), gettext("Not paid")
    assert players(f"Name;{paid}\nAna Ruiz;{paid}\nBen Okafor;{unpaid}", "paid") == ["yes", "no"]


@pytest.mark.parametrize("heading", ["Groep", "Gruppe"])
def test_a_group_is_the_section_unless_another_column_is(heading):
    assert players(f"Name;{heading}\nAna Ruiz;A", "section tag") == [("A", "A")]
    both = f"Name;{heading};Section\nAna Ruiz;A;Open"
    assert players(both, "section tag") == [("Open", "A")]


def test_two_ratings_under_one_heading_are_asked_about_if_they_differ():
    assert players("Name;Elo;Elo\nAna Ruiz;1650;1650") == [("Ana Ruiz", 1650)]
    assert [q.key for q in read("Name;Elo;Elo\nAna Ruiz;1650;1700").questions] == ["rating"]


@in_every_language
def test_a_limit_is_read_as_it_is_shown(code):
    with translation.override(code):
        age, rating = (gettext("U%(limit)d") % {"limit": limit} for limit in (12, 1600))
    assert (category_code(age), category_code(rating)) == ("U12", "U1600")
    assert (section_named(age).max_age, section_named(rating).max_rating) == (12, 1599)
    assert players(f"Ana Ruiz,1650,{age}\nBen Okafor,1500,{age}", "tag") == [age, age]
    assert Category("U12").admits(Member(tag=f"Novice, {age}"), 2031, dict)
