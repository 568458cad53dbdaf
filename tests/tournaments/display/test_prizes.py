import pytest

from tests.night import Night, soup

pytestmark = pytest.mark.django_db

FIELD = """Name,Rating,School,Sex,Born,Category
Ana,1800,North,F,1970-02-01,
Ben,1600,South,M,2014-01-01,Girls and boys
Cleo,1390,North,F,2013-12-31,
Dev,1200,south,M,2016-06-07,Novice
Elif,1100,North,F,2015-06-07,novice
Finn,,,M,,
"""


@pytest.fixture
def night():
    return Night.create(FIELD, system="round-robin", starts_on="2026-03-01").play(5)


def rows(night, table, **query):
    found = soup(night.public("prizes/", **query)).select(f"#{table}-table tbody tr")
    return [" ".join(row.get_text(" ").split()) for row in found]


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ({"age": "U12"}, ["Ben", "Dev", "Elif"]),
        ({"age": "50+"}, ["Ana"]),
        ({"sex": "w"}, ["Ana", "Cleo", "Elif"]),
        ({"under": "1400"}, ["Cleo", "Dev", "Elif", "Finn"]),
        ({"from": "1200", "under": "1700"}, ["Ben", "Cleo", "Dev"]),
        ({"tag": "novice"}, ["Dev", "Elif"]),
        ({"age": "U14", "sex": "w"}, ["Cleo", "Elif"]),
    ],
)
def test_a_category_is_placed_from_1(night, query, names):
    found = [row.split()[:2] for row in rows(night, "category", **query)]
    assert found == [[str(place), name] for place, name in enumerate(names, 1)]


def test_the_school_table_adds_up_each_schools_best(night):
    assert rows(night, "club", best=2) == ["1 North Ana 5, Cleo 3 8", "2 South Ben 4, Dev 2 6"]
    assert rows(night, "club")[0] == "1 North Ana 5, Cleo 3, Elif 1 9"


def test_no_date_of_birth_is_shown(night):
    assert b"2014" not in night.public("prizes/", age="U12").content.replace(
        night.event.stamp.encode(), b""
    )


SCHOOLS = """Name,Rating,School
Ana,1800,Oakfield
Ben,1700,St. Mary's
Cleo,1600,St Mary’s
Dev,1500,Saint Marys
Elif,1400,St Mary’s
Finn,1300,Oakfield
"""


def spelled_as_typed(night):
    """A list gives a school one spelling, so these are typed player by player."""
    for name, rating, club in (line.split(",") for line in SCHOOLS.splitlines()[1:]):
        player = night.competitor(name).player
        night.post(f"players/{player.pk}/", name=name, rating=rating, club=club)
    assert len({player.club for player in night.event.players.values()}) == 4
    return night


def test_a_school_is_one_however_it_is_spelled():
    night = spelled_as_typed(Night.create(SCHOOLS, system="round-robin")).play(5)
    assert rows(night, "club") == [
        "1 St Mary’s Ben 4, Cleo 3, Dev 2, Elif 1 10",
        "2 Oakfield Ana 5, Finn 0 5",
    ]


def test_a_school_is_kept_apart_however_it_is_spelled():
    night = Night.create(SCHOOLS, later=True)
    night.tournament.stages.update(clubs_apart_rounds=1)
    spelled_as_typed(night)
    night.set_status("Finn", "left")
    apart = night.event.phase.groups[0].history.forbidden
    assert {2, 3, 4, 5} in [group.players for group in apart]
