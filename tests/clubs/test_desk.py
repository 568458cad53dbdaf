"""What is at hand on a club's desk."""

from clubs.models import Season
from tests.clubs.secretary import Secretary
from tests.night import NAMES, soup


def links(page, selector):
    return [tag["href"] for tag in soup(page).select(selector)]


def test_the_projector_is_that_of_the_tournament_last_worked_on(db):
    def projector():
        return links(club.get("members/"), ".desk-tools a[href$='screen/']")

    club = Secretary.create()
    club.play()
    assert projector() == []
    first, second = club.night(), club.night()
    assert projector() == [f"{second.url}screen/"]
    first.start_round()
    assert projector() == [f"{first.url}screen/"]


def test_print_has_the_seasons_and_the_ratings(db):
    club = Secretary.create()
    season = Season.objects.create(club=club.club, name="Winter")
    sheets = links(club.get(), "#print-menu a")
    assert sheets == [f"{club.url}seasons/{season.pk}/print/", f"{club.url}ratings/print/"]
    assert [club.client.get(sheet).status_code for sheet in sheets] == [200, 200]


def test_the_qr_code_folds_away_once_the_club_has_played(db):
    club = Secretary.create()
    assert soup(club.get()).select("#share[open]")
    club.play()
    assert soup(club.get()).select("#share:not([open])")
    assert soup(club.get(qr="")).select("#share[open]")


def test_a_ladder_is_not_named_after_one_night(db):
    club = Secretary.create()
    ladder = club.tick(NAMES[:4], system="keizer")
    assert ladder.tournament.name.startswith("Ladder from ")
    night = club.tick(NAMES[:4], what="other", system="club-dutch")
    assert night.tournament.name.startswith("Club night, ")
