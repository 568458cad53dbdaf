import pytest

from tests.night import Night, soup, text
from tests.tournaments.forms.test_list_preview import resent, said, stored

pytestmark = pytest.mark.django_db
WRENS = (
    "Name,FIDE ID,Rating,Club\nDavid Wren,99100011,1800,Harbour\n"
    "David Wren,99100022,1200,Northgate\nTova Brenner,99100033,1500,Harbour"
)


def night_of(players, **form):
    night = Night.create("", later=True, **form)
    assert settled(night.post("players/import/", players=players)).status_code == 302
    return night


def settled(page):
    return resent(page) if page.status_code == 422 else page


def answered(page, choice):
    option = soup(page).select("[data-doubt] input")[choice]
    return settled(resent(page, **{option["name"]: option["value"]}))


def test_namesakes_are_shown_with_what_tells_them_apart():
    night = night_of(WRENS)
    night.start_round()
    for page in (night.get("players/"), night.public(), night.public("standings/")):
        assert "David Wren (Harbour)" in text(page) and "David Wren (Northgate)" in text(page)
    assert stored("name") == ["David Wren", "David Wren", "Tova Brenner"]


def test_short_names_keep_the_distinction_and_hide_the_id():
    night = night_of("Name,FIDE ID\nDavid Wren,99100011\nDavid Wren,99100022")
    night.tournament.__class__.objects.update(short_names=True, revision=99)
    assert [p.label for p in night.event.public.players.values()] == [
        "David W. (1)",
        "David W. (2)",
    ]


def test_a_date_of_birth_tells_namesakes_apart_at_the_desk_only():
    night = night_of("Name,Date of birth\nBen Okafor,1990-04-23\nBen Okafor,1991-05-24")
    assert "Ben Okafor (2, 1991-05-24)" in text(night.get("players/"))
    public = text(night.public("players/"))
    assert "Ben Okafor (2)" in public and "1991" not in public


def test_each_namesake_is_updated_by_their_own_line():
    night = night_of(WRENS)
    listed = "Name,Rating,Club\nDavid Wren,1250,Northgate\nDavid Wren,1850,Harbour"
    settled(night.post("players/import/", players=listed))
    assert stored("rating") == [1850, 1250, 1500]


def test_a_line_that_fits_two_namesakes_is_asked_about():
    page = night_of(WRENS).post("players/import/", players="David Wren 1300")
    assert "could be more than one player" in said(page)
    answered(page, 1)
    assert stored("rating") == [1800, 1300, 1500]


@pytest.mark.parametrize(
    ("choice", "names"), [(0, ["John Smith", "Ana"]), (1, ["Jonh Smith", "Ana", "John Smith"])]
)
def test_a_corrected_spelling_is_asked_about(choice, names):
    page = night_of("Jonh Smith 1500\nAna").post("players/import/", players="John Smith 1500\nAna")
    assert resent(page).status_code == 422 and stored("name") == ["Jonh Smith", "Ana"]
    assert answered(page, choice).status_code == 302
    assert stored("name") == names


@pytest.mark.parametrize(("choice", "clubs"), [(0, ["Park Lane"]), (1, ["Oakfield", "Park Lane"])])
def test_another_date_of_birth_is_asked_about(choice, clubs):
    night = night_of("Name,Date of birth,School\nBen Okafor,2015-04-23,Oakfield")
    listed = "Name,Date of birth,School\nBen Okafor,2017-01-20,Park Lane"
    answered(night.post("players/import/", players=listed), choice)
    assert stored("club") == clubs


def test_update_only_adds_nobody_and_passes_over_namesakes_with_other_ids():
    night = night_of(WRENS)
    listed = (
        "Name,FIDE ID,Rating\nDavid Wren,99100011,1810\nTova Brenner,99100044,2200\n"
        "Ida Falkner,99100055,1400"
    )
    page = night.post("players/import/", players=listed, update_only="on")
    assert "2 players on this list are new, and are not added" in text(page)
    resent(page)
    assert stored("rating") == [1810, 1200, 1500]


def test_a_similar_name_is_added_with_a_hint():
    night = night_of("Tom Alberts\nTom A")
    assert "spelt much like Tom Alberts" in str(night.post("players/", players="Tom Albert").said)
    assert "spelt" not in str(night.post("players/", players="Tom B").said)


def test_an_edit_may_not_make_namesakes_alike():
    night = night_of("Name,Club\nDavid Wren,Harbour\nDavid Wren,Northgate")
    page = night.post(f"players/{stored('pk')[1]}/", name="David Wren", club="harbour")
    assert "already in the list" in text(page) and stored("club") == ["Harbour", "Northgate"]
